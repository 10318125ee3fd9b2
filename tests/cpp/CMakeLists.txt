# One GoogleTest program for each folder of src/.
find_package(GTest REQUIRED)
include(GoogleTest)
include_directories(.)
add_compile_definitions(FAMILIAR_FACES_ROOT="${PROJECT_SOURCE_DIR}")
add_compile_options(-O0)

foreach(layer base image nn convert face classify gallery)
  file(GLOB sources CONFIGURE_DEPENDS ${layer}/*.cpp)
  if(sources)
    add_executable(${layer}_tests ${sources})
    target_link_libraries(${layer}_tests PRIVATE ${layer} GTest::gmock_main)
    gtest_discover_tests(${layer}_tests DISCOVERY_MODE PRE_TEST)
  endif()
endforeach()

add_subdirectory(fuzz)

# The converter's float evaluation is the kernels' oracle.
target_link_libraries(nn_tests PRIVATE convert)
