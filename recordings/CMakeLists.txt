pkg_check_modules(LibZip REQUIRED IMPORTED_TARGET libzip)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)

walkerscope_library(recordings
    SOURCES Bundle.cpp Capture.cpp Clip.cpp ColumnMap.cpp Export.cpp Feed.cpp Files.cpp Index.cpp Knowledge.cpp
            LiveCapture.cpp Losses.cpp NaturalOrder.cpp Node.cpp OutputGuard.cpp Queries.cpp Recording.cpp Summary.cpp
            Writer.cpp
            capture/EventNumbers.cpp capture/Missions.cpp capture/RunWriter.cpp capture/Stint.cpp
            format/Block.cpp format/Checksum.cpp format/ChunkEncoder.cpp format/Directory.cpp format/Opening.cpp
            format/Packing.cpp format/Records.cpp format/Shots.cpp format/SummaryEncoder.cpp
    FORBID "sim/|inspector/|app/|Q|bt"
    PUBLIC Walkerscope::protocol Walkerscope::publisher
    PRIVATE PkgConfig::Zstd PkgConfig::LibZip nlohmann_json::nlohmann_json fmt::fmt Threads::Threads)
target_include_directories(walkerscope_recordings SYSTEM PRIVATE ${XXHASH_INCLUDE_DIR})
# At -O2, GCC leaves the loops over a column's rows unvectorised.
set_source_files_properties(format/Block.cpp format/ChunkEncoder.cpp format/Packing.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:RelWithDebInfo>:-O3>)
