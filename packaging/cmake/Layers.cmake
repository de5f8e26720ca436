# Each layer is a target. Every target includes from the project's root, so the compiler alone would let a layer
# use the inline code of one that it does not link. walkerscope_library() therefore also checks the includes.

function(walkerscope_target_defaults target)
    target_include_directories(${target} PUBLIC ${PROJECT_SOURCE_DIR})
    target_include_directories(${target} SYSTEM PUBLIC ${PROJECT_BINARY_DIR}/generated)
    # Designated initialisers leave members at their defaults on purpose.
    # Fused multiply-add would make the rules' arithmetic depend on the processor.
    target_compile_options(${target} PRIVATE
        -Wall -Wextra -Wpedantic -Wnon-virtual-dtor -Wno-missing-field-initializers -ffp-contract=off)
endfunction()

# walkerscope_library(NAME SOURCES file... [FORBID regex] [PUBLIC target...] [PRIVATE target...])
# FORBID matches the start of the include paths that this layer must not use. A source's header is found beside it.
function(walkerscope_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "FORBID" "SOURCES;PUBLIC;PRIVATE")
    add_library(walkerscope_${name} STATIC ${arg_SOURCES})
    add_library(Walkerscope::${name} ALIAS walkerscope_${name})
    walkerscope_target_defaults(walkerscope_${name})
    target_link_libraries(walkerscope_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    if(NOT arg_FORBID)
        return()
    endif()
    foreach(source IN LISTS arg_SOURCES)
        string(REGEX REPLACE "\\.cpp$" ".h" header ${source})
        foreach(file ${CMAKE_CURRENT_SOURCE_DIR}/${source} ${CMAKE_CURRENT_SOURCE_DIR}/${header})
            if(EXISTS ${file})
                file(STRINGS ${file} breaches REGEX "^#include [\"<](${arg_FORBID})")
                if(breaches)
                    message(FATAL_ERROR "${file} reaches outside its layer (docs/architecture.md): ${breaches}")
                endif()
            endif()
        endforeach()
    endforeach()
endfunction()
