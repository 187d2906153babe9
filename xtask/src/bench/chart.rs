//! Draws the benchmark's ratios as a bar chart in SVG.

const LABELS: f64 = 190.0;
const BARS: f64 = 400.0;
const BAR_HEIGHT: usize = 18;

/// Each unit has a program's name and its ratio to clang; NaN where it can't read the unit.
pub fn draw(units: &[(&str, [(&str, f64); 3])]) -> String {
    let largest = units.iter().flat_map(|(_, bars)| bars).map(|bar| bar.1).fold(1.0, f64::max);
    let mut body = String::new();
    let mut top = 40;
    for (unit, bars) in units {
        body += &format!(
            "<text x='{}' y='{}' text-anchor='end'>{unit}</text>\n",
            LABELS - 8.0,
            top + 13
        );
        for (program, ratio) in bars.iter().filter(|(_, ratio)| !ratio.is_nan()) {
            let (width, colour) =
                (BARS * ratio / largest, if *program == "rcfe" { "#c8501e" } else { "#9aa4ad" });
            body += &format!(
                "<rect x='{LABELS}' y='{top}' width='{width:.0}' height='16' fill='{colour}'/>\n"
            );
            body += &format!(
                "<text x='{:.0}' y='{}'>{program} {ratio:.1}</text>\n",
                LABELS + width + 6.0,
                top + 13
            );
            top += BAR_HEIGHT;
        }
        top += BAR_HEIGHT / 2;
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='680' height='{top}' font-family='sans-serif' font-size='13'>\n\
         <rect width='100%' height='100%' fill='white'/>\n\
         <text x='{LABELS}' y='22' font-weight='bold'>Times faster than clang, whole process</text>\n{body}</svg>\n"
    )
}
