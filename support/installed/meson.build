# In a folder of its own, since the build has a file of the same name.
configure_file(input: '../paths.json.in', output: 'edgemill-paths.json',
  configuration: is_wheel ? {'include': 'include', 'data': 'share'} : installed_paths,
  install_dir: library_folder)
