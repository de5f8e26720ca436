pkg_check_modules(LibZip REQUIRED IMPORTED_TARGET libzip)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

if(WIN32)
    walkerscope_library(system SOURCES system/Windows.cpp)
else()
    walkerscope_library(system SOURCES system/Posix.cpp)
endif()

walkerscope_library(recordings FOLDERS format format/writing store
    PUBLIC Walkerscope::protocol Walkerscope::system
    PRIVATE PkgConfig::Zstd Threads::Threads fmt::fmt)
target_include_directories(walkerscope_recordings SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# At -O2, GCC leaves the loops over a column's rows unvectorised.
set_source_files_properties(format/Block.cpp format/writing/OpenBlock.cpp format/Packing.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-O3>)
# The fuzzers link a checksum of their own in its place.
set_source_files_properties(format/Checksum.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# A library of its own, so that the others compile without the headers of Qt.
walkerscope_library(text FOLDERS text
    PUBLIC Walkerscope::recordings
    PRIVATE Qt6::Core)

walkerscope_library(capture FOLDERS capture
    PUBLIC Walkerscope::recordings Walkerscope::transport
    PRIVATE fmt::fmt Threads::Threads)

walkerscope_library(import FOLDERS import import/clocks import/engine import/merge import/plain import/survey
    PUBLIC Walkerscope::capture Walkerscope::logRecords Walkerscope::text Walkerscope::toml PRIVATE fmt::fmt)
walkerscope_optimise_fully(walkerscope_import)

walkerscope_library(export FOLDERS export bundle
    PUBLIC Walkerscope::recordings nlohmann_json::nlohmann_json
    PRIVATE PkgConfig::LibZip fmt::fmt)
