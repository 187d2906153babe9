- id: rcfe
  name: rcfe
  description: Checks the OpenCL C files that changed.
  entry: rcfe check
  language: rust
  files: '(?i)\.(cl|ocl|opencl)$'
  require_serial: true

- id: rcfe-project
  name: rcfe (whole project)
  description: Checks all that rcfe.toml covers, kernels in host strings too, when a source or a header changed.
  entry: rcfe check
  language: rust
  files: '(?i)\.(cl|clh|ocl|opencl|inc|c|h|cc|cpp|cxx|hh|hpp|hxx|py|rs|json)$|(^|/)rcfe\.toml$'
  pass_filenames: false
