# Builds the core: natively with its tests, or with Emscripten into the shipped binaries.
cmake_minimum_required(VERSION 3.28)
project(familiar_faces CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
add_compile_options(-Wall -Wextra -Wshadow -Werror)

if(EMSCRIPTEN)
  # Eigen reaches WebAssembly SIMD only through Emscripten's SSE headers.
  add_compile_options(-O3 -msimd128 -msse4.2 -fwasm-exceptions)
  add_compile_definitions(NDEBUG EIGEN_ARCH_DEFAULT_NUMBER_OF_REGISTERS=16)
else()
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  # These checks triple the time to compile Eigen, and the address sanitizer sees the same faults.
  add_compile_options(-O1 -gline-tables-only ${sanitizers} -fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  add_link_options(${sanitizers} -fuse-ld=lld)
endif()

# Eigen and FlatBuffers are used as headers alone. The build links to just those two folders, because the toolchain's
# include folder also has native headers that would shadow Emscripten's.
find_path(EIGEN_INCLUDE Eigen/Core PATH_SUFFIXES eigen3 NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_path(FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h NO_CMAKE_FIND_ROOT_PATH REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include)
file(CREATE_LINK ${EIGEN_INCLUDE}/Eigen ${PROJECT_BINARY_DIR}/include/Eigen SYMBOLIC)
file(CREATE_LINK ${FLATBUFFERS_INCLUDE}/flatbuffers ${PROJECT_BINARY_DIR}/include/flatbuffers SYMBOLIC)
include_directories(SYSTEM ${PROJECT_BINARY_DIR}/include)
include_directories(src)

# A library of everything in one folder of src/. The remaining arguments are the libraries that it uses.
function(add_layer name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/${folder}/*.cpp)
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${ARGN})
endfunction()

add_layer(base base)
add_layer(image image base)
add_layer(nn nn base)
add_layer(convert convert nn)
add_layer(face face image)
add_layer(classify classify image)
add_layer(gallery gallery classify)

find_program(FLATC flatc NO_CMAKE_FIND_ROOT_PATH REQUIRED)
set(tflite_schema ${PROJECT_SOURCE_DIR}/src/convert/tflite.fbs)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tflite_schema})
execute_process(
  COMMAND ${FLATC} --cpp --scoped-enums -o ${PROJECT_BINARY_DIR}/include/convert ${tflite_schema}
  COMMAND_ERROR_IS_FATAL ANY)

# The kernels give the same bits everywhere only if no multiplication and addition are fused.
target_compile_options(nn PRIVATE -ffp-contract=off)

if(EMSCRIPTEN)
  # Only the kernels differ between the two binaries, so each binary picks its own nn and shares the rest.
  add_layer(nn_relaxed nn base)
  target_compile_options(nn_relaxed PRIVATE -ffp-contract=off -mrelaxed-simd)
  add_subdirectory(bindings/embind)
else()
  target_link_libraries(face PUBLIC nn)
  enable_testing()
  add_subdirectory(tests/cpp)
endif()
