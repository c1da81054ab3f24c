library_parts += {'reference': files(
  'audit.cpp',
  'compare.cpp',
  'errand_runner.cpp',
  'evaluator.cpp',
  'stale_vertices.cpp',
  'subject.cpp',
  'terms.cpp',
  'value_index.cpp',
  'variable_trace.cpp',
  'weights.cpp',
)}

# The interpreter's loops over columns are vectorised only with these options, which change no result, and only as
# separate units.
interpreter_columns = static_library('edgemill-columns',
  '../ir/ops/op_table.cpp',
  'accumulator.cpp',
  'interpreter.cpp',
  'overflow.cpp',
  'slack.cpp',
  'state.cpp',
  'sweep_runner.cpp',
  include_directories: source_root,
  dependencies: fmt,
  cpp_args: ['-fno-trapping-math', '-fno-semantic-interposition'],
  override_options: ['optimization=3'])
