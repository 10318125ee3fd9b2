# The libFuzzer targets. CTest replays a corpus that it makes itself; `npm run fuzz` searches on from there.
set(corpus ${CMAKE_CURRENT_BINARY_DIR}/corpus)
add_executable(make_corpus make_corpus.cpp)
target_link_libraries(make_corpus PRIVATE gallery nn)
add_test(NAME make_corpus COMMAND make_corpus ${corpus})
set_tests_properties(make_corpus PROPERTIES FIXTURES_SETUP corpus)

# The remaining arguments are the reader's files in src/`layer`. They are compiled again, to report their coverage.
function(add_fuzzer name layer)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/src/${layer}/)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp ${ARGN})
  target_compile_options(${name}_fuzzer PRIVATE -O2 -ffp-contract=off -fsanitize=fuzzer)
  target_link_options(${name}_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(${name}_fuzzer PRIVATE ${layer})
  add_test(NAME ${name}_fuzzer COMMAND ${name}_fuzzer -runs=0 ${corpus}/${name})
  set_tests_properties(${name}_fuzzer PROPERTIES FIXTURES_REQUIRED corpus)
endfunction()

add_fuzzer(gallery gallery format.cpp records.cpp)
add_fuzzer(pack nn pack.cpp program.cpp arena.cpp)
