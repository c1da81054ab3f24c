generator = static_library('generator',
  'config.cpp', 'coverage.cpp', 'operations.cpp', 'stored.cpp',
  'make/cases.cpp', 'make/expressions.cpp', 'make/programs.cpp', 'make/propagation.cpp', 'make/rounds.cpp',
  'make/declarations.cpp', 'make/records.cpp', 'make/rounding.cpp', 'make/sweeps.cpp', 'make/templates.cpp', 'make/vectors.cpp',
  'emit/plain.cpp', 'emit/record.cpp', 'emit/source.cpp',
  'check/campaign.cpp', 'check/check.cpp', 'check/shrink.cpp', 'check/thin_model.cpp',
  dependencies: [edgemill_dep, fmt, json],
  cpp_args: ['-DEDGEMILL_GENERATOR_FOLDER="@0@"'.format(meson.current_source_dir())],
  override_options: one_unit + ['optimization=0'],
  build_by_default: false)
generator_dep = declare_dependency(link_with: generator)

executable('generate', 'main.cpp',
  dependencies: [generator_dep, edgemill_dep, fmt, dependency('CLI11')],
  override_options: one_unit + ['optimization=0'],
  build_by_default: false)
