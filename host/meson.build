library_parts += {'host': files(
  'driver.cpp',
  'layout/image.cpp',
  'layout/input_values.cpp',
  'pipeline/blocks.cpp',
  'pipeline/edge_lines.cpp',
  'pipeline/layout.cpp',
  'pipeline/slots.cpp',
  'runtime/job.cpp',
  'runtime/run_image.cpp',
  'xrt/xrt_board.cpp',
)}
library_parts += {'packing': files(
  'scheduled/edge_streams.cpp',
  'scheduled/edge_lists.cpp',
  'scheduled/layout.cpp',
  'scheduled/line_packer.cpp',
  'scheduled/phases.cpp',
  'scheduled/placement.cpp',
  'scheduled/source_groups.cpp',
  'scheduled/thin_sweeps.cpp',
  'scheduled/tiles.cpp',
)}

# Copied into each design's folder, where they make its host program.
install_subdir('runtime', install_dir: data_folder / 'host')
install_data('xrt/host_main.cpp', 'xrt/xrt_calls.h', 'xrt/card_device.cpp', 'xrt/card_device.h',
  install_dir: data_folder / 'host/xrt')

# Debian's xrt.pc names folders that do not exist, so XRT is found from its prefix. Debian nests the headers a level
# deeper than AMD does.
fs = import('fs')
xrt_prefix = get_option('xrt_prefix')
xrt_flags = []
foreach folder : [xrt_prefix / 'include', xrt_prefix / 'include/xrt']
  if fs.exists(folder / 'xrt/xrt_kernel.h')
    xrt_flags += '-idirafter' + folder
  endif
endforeach
uuid = dependency('uuid', required: get_option('xrt'))
xrt_wanted = get_option('xrt').require(xrt_flags != [] and uuid.found(),
  error_message: 'no XRT headers lie under @0@; install libxrt-dev, or set xrt_prefix'.format(xrt_prefix))
xrt_headers = declare_dependency(compile_args: xrt_flags, dependencies: uuid)
xrt_library = meson.get_compiler('cpp').find_library('xrt_coreutil', dirs: xrt_prefix / 'lib', required: xrt_wanted)
xrt_sources = files('xrt/card_device.cpp')
xrt_host_main = files('xrt/host_main.cpp')
