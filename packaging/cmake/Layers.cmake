# How the folders become targets.

function(walkerscope_target_defaults target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_include_directories(${target} SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
    # Designated initialisers leave members at their defaults on purpose.
    # In a unity build, GCC takes each source for a header, and warns of its private types.
    # Fused multiply-add would make the rules' arithmetic depend on the processor.
    # Position-independent code would otherwise inline no function that is visible outside its file.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Wno-missing-field-initializers -ffp-contract=off
        $<$<PLATFORM_ID:Linux>:-fno-semantic-interposition>
        $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
endfunction()

# For libraries whose time goes into many small functions, which GCC does not inline at -O2. Once they are inlined, it
# warns of faults in libstdc++ and fmt that cannot happen.
function(walkerscope_optimise_fully target)
    if(CMAKE_BUILD_TYPE STREQUAL RelWithDebInfo AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        target_compile_options(${target} PRIVATE -O3 --param=inline-unit-growth=100
            -Wno-maybe-uninitialized -Wno-stringop-overflow -Wno-stringop-overread -Wno-restrict -Wno-array-bounds)
    endif()
endfunction()

# walkerscope_library(NAME [FOLDERS folder...] [SOURCES file...] [BATCH count] [PUBLIC target...] [PRIVATE target...])
# A static library of every .cpp file that lies directly in the folders. Its sources are compiled as one unit, or in
# units of BATCH files, since most of a file's time goes into the headers that they share. So two files of one library
# cannot use the same private name.
function(walkerscope_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "BATCH" "FOLDERS;SOURCES;PUBLIC;PRIVATE")
    foreach(folder IN LISTS arg_FOLDERS)
        file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
        list(APPEND arg_SOURCES ${sources})
    endforeach()
    if(NOT arg_BATCH)
        set(arg_BATCH 0)
    endif()
    add_library(walkerscope_${name} STATIC ${arg_SOURCES})
    add_library(Walkerscope::${name} ALIAS walkerscope_${name})
    set_target_properties(walkerscope_${name} PROPERTIES UNITY_BUILD_BATCH_SIZE ${arg_BATCH})
    walkerscope_target_defaults(walkerscope_${name})
    target_link_libraries(walkerscope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
