python_environment = {'PYTHONPATH': meson.project_build_root() / 'python', 'PYTHONDONTWRITEBYTECODE': '1'}
# Python is built without the sanitizer, whose allocator must come first all the same, and it frees little at exit.
if get_option('b_sanitize').contains('address')
  sanitizer = run_command(meson.get_compiler('cpp').cmd_array(), '-print-file-name=libasan.so', check: true)
  python_environment += {'LD_PRELOAD': sanitizer.stdout().strip() + ' libstdc++.so.6', 'ASAN_OPTIONS': 'detect_leaks=0'}
endif

test('python', python,
  args: ['-m', 'pytest', '-q', '-p', 'no:cacheprovider', meson.current_source_dir()],
  env: python_environment,
  depends: [edgemill, python_package],
  timeout: 1500)
