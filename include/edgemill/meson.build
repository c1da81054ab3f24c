# Of this folder, only these are installed. tests/bench/install_test.cpp fails if one is missing.
public_headers = [
  'dsl.h',
  'dsl/control.h',
  'dsl/declarations.h',
  'dsl/fields.h',
  'dsl/operations.h',
  'dsl/reductions.h',
  'dsl/sweeps.h',
  'dsl/value.h',
  'edgemill.h',
  'ir/op.h',
  'ir/type.h',
  'support/error.h',
]
compiled_into_simulators = [
  'sim/board/model/adapter.cpp',
  'sim/board/model/design.h',
  'sim/board/model/shared_code.vlt',
]
copied_into_design_folders = [
  'sim/device.h',
  'sim/runtime/job.cpp',
  'sim/runtime/job.h',
  'sim/runtime/run_image.cpp',
  'sim/runtime/run_image.h',
  'sim/runtime/xrt_target.h',
  'sim/xrt/host_main.cpp',
  'sim/xrt/xrt_device.cpp',
  'sim/xrt/xrt_device.h',
]
install_headers(public_headers + compiled_into_simulators + copied_into_design_folders,
  subdir: 'edgemill',
  preserve_path: true)
