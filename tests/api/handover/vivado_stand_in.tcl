# Runs a script in place of Vivado: prints each of Vivado's commands, and fails on any other or on a missing file.

proc record {args} {
  puts [join $args]
  return [lindex $args 0]
}

namespace eval ipx {}
foreach name {
  close_project create_clock create_project current_fileset get_clocks get_files get_timing_paths opt_design package_xo
  phys_opt_design place_design report_timing_summary report_utilization route_design set_max_delay set_property
  synth_design
  update_compile_order write_checkpoint ipx::add_bus_parameter ipx::add_register ipx::add_register_parameter
  ipx::associate_bus_interfaces ipx::create_xgui_files ipx::current_core ipx::get_address_blocks ipx::get_bus_interfaces
  ipx::get_memory_maps ipx::package_project ipx::save_core ipx::update_checksums
} {
  interp alias {} ::$name {} record $name
}

proc read_verilog {args} {
  foreach path [lindex $args end] {
    close [open $path]
    record source $path
  }
}
interp alias {} add_files {} read_verilog
proc read_xdc {args} { source [lindex $args end] }
proc get_ports {names} { return $names }
proc get_cells {args} { return [list {*}[lindex $args end]] }
proc get_property {name object} { return [lindex $::argv 1] }

source [lindex $argv 0]
