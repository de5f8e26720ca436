find_package(Qt6 REQUIRED COMPONENTS Test)
find_package(rapidcheck REQUIRED)

# walkerscope_test(NAME [DISPLAY] [LINK target...]) builds NAME.cpp, a Qt Test. With DISPLAY it runs under its own Xvfb.
function(walkerscope_test path)
    cmake_path(GET path FILENAME name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "DISPLAY" "" "LINK")
    add_executable(${name} ${path}.cpp)
    walkerscope_target_defaults(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON COMPILE_WARNING_AS_ERROR OFF)
    # Tests need no optimising, and build in half the time without.
    target_compile_options(${name} PRIVATE -O0)
    target_link_libraries(${name} PRIVATE Walkerscope::testSupport ${arg_LINK})
    if(arg_DISPLAY)
        add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/packaging/with-xvfb $<TARGET_FILE:${name}>)
    else()
        add_test(NAME ${name} COMMAND ${name})
        set_tests_properties(${name} PROPERTIES ENVIRONMENT "DISPLAY=;WAYLAND_DISPLAY=")
    endif()
endfunction()

# walkerscope_thread_tests(NAME...) has ./dev test --sanitize run these tests under TSan too.
add_custom_target(thread-tests)
function(walkerscope_thread_tests)
    add_dependencies(thread-tests ${ARGN})
    set_tests_properties(${ARGN} PROPERTIES LABELS threads)
endfunction()

walkerscope_library(testSupport
    SOURCES support/Program.cpp
    PUBLIC Qt6::Test rapidcheck)
target_compile_definitions(walkerscope_testSupport PUBLIC
    WALKERSCOPE_PROGRAM="${PROJECT_BINARY_DIR}/bin/walkerscope" WALKERSCOPE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

walkerscope_library(takes
    SOURCES support/Take.cpp
    PUBLIC Walkerscope::hunt Walkerscope::testSupport
    PRIVATE tomlplusplus::tomlplusplus)
pkg_check_modules(LibZip REQUIRED IMPORTED_TARGET libzip)

walkerscope_library(keepLibraries SOURCES support/KeepLibraries.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_link_libraries(walkerscope_window INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,walkerscope_keepLibraries>)
endif()

walkerscope_library(unsharedClone SOURCES support/UnsharedClone.cpp)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_link_libraries(walkerscope_testSupport INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,walkerscope_unsharedClone>)
endif()

add_subdirectory(protocol)
add_subdirectory(sim)
add_subdirectory(recordings)
add_subdirectory(inspector)
add_subdirectory(app)
add_subdirectory(fuzz)
add_subdirectory(benchmarks)
