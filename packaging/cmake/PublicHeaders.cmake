# Runs during installing. Copies the public headers from `roots` to `output`.

# Every name in these is a promise to games, and docs/library.md lists them. They include no other header of ours.
set(publicHeaders
    protocol/sdk/GamePublisher.h
    protocol/sdk/Watched.h
    protocol/sdk/walkerscope.h
    protocol/base/EntityId.h
    protocol/base/Error.h
    protocol/base/EventId.h
    protocol/base/Geometry.h
    protocol/base/Primitive.h
    protocol/base/Tick.h
    protocol/model/DebugShape.h
    protocol/model/Declarations.h
    protocol/model/Field.h
    protocol/model/Header.h
    protocol/model/ScriptNotes.h
    protocol/model/State.h
    protocol/model/Terrain.h
    protocol/model/Value.h
    protocol/schema/Fields.h
    protocol/transport/Defaults.h
    protocol/walker/Module.h)

file(REMOVE_RECURSE "${output}")
foreach(header IN LISTS publicHeaders)
    unset(source)
    find_file(source ${header} PATHS ${roots} NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
    file(READ "${source}" text)
    # "protocol/model/State.h" becomes "walkerscope/State.h", since a game may have a protocol folder of its own.
    string(REGEX REPLACE "#include \"protocol/[a-z]+/" "#include \"walkerscope/" text "${text}")
    cmake_path(GET header FILENAME name)
    file(WRITE "${output}/${name}" "${text}")
endforeach()
