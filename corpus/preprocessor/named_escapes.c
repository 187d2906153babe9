// args: -std=c23
static_assert(U'\N{GREEK SMALL LETTER ALPHA}' == 0x3b1 && U'\N{HANGUL SYLLABLE GA}' == 0xac00);
static_assert(sizeof "\N{EURO SIGN}" == 4 && '\N{LINE FEED}' == 10 && '\N{INFORMATION SEPARATOR ONE}' == 31);
int caf\N{LATIN SMALL LETTER E WITH ACUTE} = 1;
int *same = &café, *again = &caf\u{e9};
char *lower = "\N{euro sign}"; // expect: error
char *open = "\N{EURO SIGN"; // expect: error
char *empty = "\N{}"; // expect: error
char *foreign = "\N{CJK UNIFIED IDEOGRAPH-é}"; // expect: error
