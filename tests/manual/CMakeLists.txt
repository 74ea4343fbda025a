nerve_test_program(manual-tests)
add_dependencies(manual-tests programs)
