test_suites += {'manual': files('commands_test.cpp', 'pages.cpp', 'text_test.cpp')}
