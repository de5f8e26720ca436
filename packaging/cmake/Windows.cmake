# What the build for Windows does differently. It is a cross build, which packaging/windows/build starts.

# The parser's and the interpreter's limits count on the stack that Linux gives. Threads get the same.
add_link_options(LINKER:--stack,16777216)
# A library as one unit has more sections than the plain format holds.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wa,-mbig-obj>)
add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _WIN32_WINNT=0x0A00)
# Windows looks for a program's libraries beside it.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
# Most libraries are static here, so what they need must be linked too.
set(PKG_CONFIG_ARGN --static CACHE STRING "")

add_library(tomlplusplus::tomlplusplus INTERFACE IMPORTED)
target_include_directories(tomlplusplus::tomlplusplus INTERFACE $ENV{WALKERSCOPE_WINDOWS_LIBRARIES}/include)

# These run during the build, so they are the host's.
find_program(CAPNP_EXECUTABLE capnp REQUIRED)
find_program(CAPNPC_CXX_EXECUTABLE capnpc-c++ REQUIRED)
add_executable(field-generator IMPORTED)
set_target_properties(field-generator PROPERTIES IMPORTED_LOCATION ${PROJECT_SOURCE_DIR}/build/protocol/field-generator)

# The icon, the version, and the manifest that asks for UTF-8.
enable_language(RC)
set(resources ${PROJECT_BINARY_DIR}/generated/windows)
configure_file(${PROJECT_SOURCE_DIR}/packaging/windows/walkerscope.rc.in ${resources}/walkerscope.rc)
foreach(size 16 32 48 256)
    execute_process(COMMAND rsvg-convert -w ${size} -o ${resources}/${size}.png ${PROJECT_SOURCE_DIR}/packaging/walkerscope.svg
        COMMAND_ERROR_IS_FATAL ANY)
endforeach()
execute_process(COMMAND icotool -c -o walkerscope.ico 16.png 32.png 48.png -r 256.png WORKING_DIRECTORY ${resources}
    COMMAND_ERROR_IS_FATAL ANY)
add_library(walkerscope_resources OBJECT ${resources}/walkerscope.rc)

add_executable(walkerscope-window WIN32 ${PROJECT_SOURCE_DIR}/packaging/windows/Launcher.cpp)
walkerscope_target_defaults(walkerscope-window)
target_link_options(walkerscope-window PRIVATE -municode -static)
target_link_libraries(walkerscope-window PRIVATE walkerscope_resources)
