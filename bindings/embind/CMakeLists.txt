# Links the WebAssembly modules, each with its JavaScript glue and type declarations.
include_directories(..)
# Glue is mostly marshalling, where size matters and speed does not.
add_compile_options(-Oz)
add_link_options(
  -O3 -msimd128 -fwasm-exceptions -lembind --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sINCOMING_MODULE_JS_API=instantiateWasm
  -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT -sFILESYSTEM=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=8MB --post-js=${CMAKE_CURRENT_SOURCE_DIR}/checked_malloc.js
  # TextDecoder would drop a byte order mark from the start of a name.
  -sTEXTDECODER=0
  # Eigen's stack temporaries overflow the default 64 KB silently.
  -sSTACK_SIZE=1MB)

# The bindings of one folder, with those that all modules share.
function(add_bindings folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp ${folder}/*.cpp)
  add_library(${folder}_bindings OBJECT ${sources})
endfunction()

# A module written to `path`.js, .wasm and .d.ts. The remaining arguments are its libraries.
function(add_module target path)
  cmake_path(GET path FILENAME name)
  cmake_path(GET path PARENT_PATH folder)
  add_executable(${target})
  target_link_libraries(${target} PRIVATE ${name}_bindings ${ARGN})
  target_link_options(${target} PRIVATE --emit-tsd=${name}.d.ts)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
endfunction()

add_bindings(core)
add_bindings(classifiers)
add_bindings(packer)
add_module(core core face nn gallery)
add_module(core_relaxed relaxed/core face nn_relaxed gallery)
add_module(classifiers classifiers classify image)
add_module(packer packer convert)
