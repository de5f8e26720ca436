find_package(Qt6 REQUIRED COMPONENTS Test)
if(WIN32)
    # Debian has no RapidCheck for MinGW. Wine shows the host's files on this drive.
    add_library(rapidcheck INTERFACE)
    set(drive Z:)
else()
    find_package(rapidcheck REQUIRED)
endif()
pkg_check_modules(LibZip REQUIRED IMPORTED_TARGET libzip)

walkerscope_library(browser SOURCES support/Browser.cpp PUBLIC Walkerscope::protocol Qt6::Gui)
walkerscope_library(testSupport SOURCES support/TestWindow.cpp support/MechMod.cpp support/Program.cpp support/ScriptRun.cpp
        support/TestRun.cpp support/WindowManager.cpp
    PUBLIC Walkerscope::browser Walkerscope::hunt Walkerscope::scripts Walkerscope::window Qt6::Test rapidcheck tomlplusplus::tomlplusplus PkgConfig::LibZip
           PkgConfig::ZeroMQ $<$<PLATFORM_ID:Windows>:ntdll>)
target_compile_definitions(walkerscope_testSupport PUBLIC
    WALKERSCOPE_PROGRAM="${drive}${PROJECT_BINARY_DIR}/bin/walkerscope" WALKERSCOPE_SOURCE_DIR="${drive}${PROJECT_SOURCE_DIR}"
    WALKERSCOPE_BINARY_DIR="${drive}${PROJECT_BINARY_DIR}" CMAKE_PROGRAM="${CMAKE_COMMAND}" CXX_PROGRAM="${CMAKE_CXX_COMPILER}"
    CXX_FLAGS="${CMAKE_CXX_FLAGS}")
# Tests need no optimising, and build in half the time without.
target_compile_options(walkerscope_testSupport PUBLIC -O0)
walkerscope_library(testMain SOURCES support/Main.cpp PUBLIC Walkerscope::testSupport)

if(NOT WIN32)
    walkerscope_library(keepLibraries SOURCES support/sanitizers/KeepLibraries.cpp)
    walkerscope_library(unsharedClone SOURCES support/sanitizers/UnsharedClone.cpp)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_link_libraries(walkerscope_window INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,walkerscope_keepLibraries>)
endif()
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=thread")
    target_link_libraries(walkerscope_testSupport INTERFACE $<LINK_LIBRARY:WHOLE_ARCHIVE,walkerscope_unsharedClone>)
endif()

# Each of these runs under an Xvfb of its own.
set(needsDisplay "/window/|PictureCommandsTest")

# walkerscope_tests(FOLDER) builds all below the folder into one program, tests/FOLDER, with a test for each *Test.cpp.
function(walkerscope_tests folder)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
    list(FILTER sources EXCLUDE REGEX "/cases/")
    if(WIN32)
        list(FILTER sources EXCLUDE REGEX "/(Install|Layers|Property)Test.cpp")
    endif()
    set(program ${folder}-tests)
    add_executable(${program} ${sources})
    walkerscope_target_defaults(${program})
    set_target_properties(${program} PROPERTIES
        OUTPUT_NAME ${folder} AUTOMOC ON COMPILE_WARNING_AS_ERROR OFF UNITY_BUILD_BATCH_SIZE 0)
    # The library for games holds these three too. Its DLL must come after them, or they are defined twice.
    target_link_libraries(${program} PRIVATE
        Walkerscope::testMain Walkerscope::transport Walkerscope::toml Walkerscope::protocol walkerscope_sdk)
    add_dependencies(${program} walkerscope ball-game)
    if(WIN32)
        target_link_libraries(${program} PRIVATE walkerscope_resources)
    endif()
    list(FILTER sources INCLUDE REGEX "Test\\.cpp$")
    foreach(source IN LISTS sources)
        cmake_path(GET source STEM name)
        cmake_path(RELATIVE_PATH source)
        if(WIN32)
            add_test(NAME ${name} COMMAND ${program} ${name})
            # Under Wine they share a display, and with it the keyboard.
            if("/${source}" MATCHES ${needsDisplay})
                set_tests_properties(${name} PROPERTIES RESOURCE_LOCK display)
            endif()
        elseif("/${source}" MATCHES ${needsDisplay})
            add_test(NAME ${name} COMMAND ${PROJECT_SOURCE_DIR}/packaging/with-xvfb $<TARGET_FILE:${program}> ${name})
        else()
            add_test(NAME ${name} COMMAND ${program} ${name})
            set_tests_properties(${name} PROPERTIES ENVIRONMENT "DISPLAY=;WAYLAND_DISPLAY=")
        endif()
    endforeach()
endfunction()

foreach(folder protocol recordings sim inspector app)
    walkerscope_tests(${folder})
endforeach()
# It hashes every value of a hundred thousand frames.
set_source_files_properties(sim/PinnedFramesTest.cpp PROPERTIES COMPILE_OPTIONS -O2)

if(WIN32)
    return()
endif()

foreach(scale 1.5 2)
    add_test(NAME ClicksAtScale${scale} COMMAND ${PROJECT_SOURCE_DIR}/packaging/with-xvfb $<TARGET_FILE:app-tests>
        WindowFaultsTest clicksLandOnTheirWalkerAndTick)
    set_tests_properties(ClicksAtScale${scale} PROPERTIES ENVIRONMENT "QT_SCALE_FACTOR=${scale};XVFB_SCREEN=2800x1600")
endforeach()

# ./dev test --sanitize runs these under TSan too.
set_tests_properties(TransportTest ReadingTest DamageTest BundleFormatTest CaptureTest FileCommandsTest LiveCommandsTest
    EveningTest PROPERTIES LABELS threads)

# ./dev pictures runs it.
add_executable(make-pictures pictures/Pictures.cpp)
walkerscope_target_defaults(make-pictures)
target_link_libraries(make-pictures PRIVATE Walkerscope::testSupport)
add_dependencies(make-pictures walkerscope ball-game)

add_subdirectory(fuzz)
add_subdirectory(benchmarks)
