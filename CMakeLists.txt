cmake_minimum_required(VERSION 3.25)
# Cap'n Proto's package file needs C to find libatomic.
project(Walkerscope VERSION 0.3.0 LANGUAGES C CXX)

option(WALKERSCOPE_TESTS "Build the tests and benchmarks" ON)
option(CMAKE_UNITY_BUILD "Compile each library's sources together" ON)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/packaging/cmake)
include(Layers)
include(Embed)

if(WIN32)
    include(Windows)
else()
    find_package(tomlplusplus REQUIRED)
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CapnProto REQUIRED)
find_package(Bullet REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets 3DCore 3DRender)
pkg_check_modules(ZeroMQ REQUIRED IMPORTED_TARGET libzmq)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET libzstd)

add_custom_target(layers COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR}
    -P ${PROJECT_SOURCE_DIR}/packaging/cmake/CheckLayers.cmake COMMENT "Checking the layers")

add_subdirectory(protocol)
add_subdirectory(sim)
add_subdirectory(recordings)
add_subdirectory(inspector)
add_subdirectory(app)
add_dependencies(walkerscope layers)

add_subdirectory(packaging/examples/ball-game)
target_compile_options(ball-game PRIVATE -Wall -Wextra -Wpedantic -Wno-missing-field-initializers)
set_target_properties(ball-game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin UNITY_BUILD OFF)

if(WALKERSCOPE_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()

include(Install)
include(InstalledFiles)
