# Runs in every build: cmake -DROOT=FOLDER -P CheckLayers.cmake. Every target includes from the project's root, so the
# compiler alone would let a folder use the inline code of one that it must not know. docs/architecture.md has the picture.
cmake_minimum_required(VERSION 3.25)

# Pairs of patterns: files whose path begins like the first include nothing that begins like the second.
set(forbidden
    "protocol/"                   "sim/|recordings/|inspector/|app/|Q|bt"
    "protocol/base/"              "protocol/(model|codec|transport|sdk)/"
    "protocol/(model|codec)/"     "protocol/(transport|sdk)/|zmq"
    "sim/"                        "recordings/|inspector/|app/|protocol/transport/|Q|zmq|chrono|thread"
    "recordings/"                 "sim/|inspector/|app/|bt|Q(Widget|Gui|Application)"
    "recordings/.*[.]h$"          "Q"
    "inspector/"                  "sim/|app/|bt"
    "inspector/analysis/"         "inspector/(model|views)/|Q"
    "inspector/walker/checks/"    "inspector/(model|views)/|Q"
    "inspector/model/"            "inspector/views/|QWidget"
    "inspector/views/cards/"      "inspector/views/(panels|timeline|viewport)/"
    "inspector/views/panels/"     "inspector/views/(cards|timeline|viewport)/"
    "inspector/views/timeline/"   "inspector/views/(cards|panels|viewport)/"
    "inspector/views/viewport/"   "inspector/views/(cards|panels|timeline)/"
    "app/(runs|hunt|reports)/"    "app/(window|cli)/|inspector/views/|Q"
    "app/window/"                 "app/cli/")
# The one exception: reports and runs may use Qt's regular expressions, which need no application and no display.
set(exceptionFolders "^app/(runs|hunt|reports)/")
set(exception "#include <QRegularExpression>")

# Only these know the walker: its own folders, the schema, and the installed library.
set(walkerFolders "/walker/|^protocol/(schema|sdk)/|^protocol/model/(Frame|Header)[.]h$")
set(walkerWords "[Hh]ardpoint|[Ll]oadout|[Ss]hield|[Ww]reck")
# In the compiler and the interpreter, a jump is an instruction.
set(bytecodeFolders "^sim/enforce/(compile|run)/")
# These only name it, to wire it in.
set(walkerWiring app/cli/main.cpp app/hunt/SeededScenarios.cpp protocol/codec/toml/Profile.cpp sim/scenario/Simulations.cpp)

file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/protocol/* ${ROOT}/sim/* ${ROOT}/recordings/* ${ROOT}/inspector/* ${ROOT}/app/*)
list(FILTER files INCLUDE REGEX "[.](h|cpp)$")
foreach(file IN LISTS files)
    set(patterns "tests/")
    set(rest ${forbidden})
    while(rest)
        list(POP_FRONT rest folder pattern)
        if(file MATCHES "^${folder}")
            string(APPEND patterns "|${pattern}")
        endif()
    endwhile()
    if(NOT file MATCHES "^inspector/views/viewport/")
        string(APPEND patterns "|Qt3D")
    endif()
    if(NOT file MATCHES "${walkerFolders}" AND NOT file IN_LIST walkerWiring)
        string(APPEND patterns "|[a-z]+/walker/")
    endif()
    file(STRINGS ${ROOT}/${file} lines REGEX "^#include [\"<](${patterns})")
    if(file MATCHES "${exceptionFolders}")
        list(REMOVE_ITEM lines "${exception}")
    endif()
    if(lines)
        message(SEND_ERROR "${file} reaches outside its layer: ${lines}")
    endif()
    if(NOT file MATCHES "${walkerFolders}")
        set(words "${walkerWords}")
        if(NOT file MATCHES "${bytecodeFolders}")
            string(APPEND words "|[Jj]ump")
        endif()
        file(STRINGS ${ROOT}/${file} lines REGEX "${words}" LIMIT_COUNT 1)
        if(lines)
            message(SEND_ERROR "${file} knows the walker, which only walker/ folders do: ${lines}")
        endif()
    endif()
    # An event's kind is text in `Event`, so the compiler would let this pass.
    file(STRINGS ${ROOT}/${file} lines REGEX "[.>]kind [!=]= \"" LIMIT_COUNT 1)
    if(lines)
        message(SEND_ERROR "${file} spells out a kind of event; use its declaration: ${lines}")
    endif()
endforeach()
