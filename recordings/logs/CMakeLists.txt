find_package(tomlplusplus REQUIRED)

walkerscope_library(logs
    SOURCES Causes.cpp EngineLine.cpp HeldValues.cpp LineReader.cpp Literal.cpp LogFeed.cpp LogFile.cpp LogImport.cpp
            LogPaths.cpp LogRecord.cpp MachineLog.cpp Merger.cpp MissionLog.cpp Missions.cpp Pairing.cpp Profile.cpp
            Redactor.cpp Sampling.cpp Stretch.cpp StretchFinder.cpp Survey.cpp
    FORBID "sim/|inspector/|app/|Q|bt"
    PUBLIC Walkerscope::recordings
    PRIVATE tomlplusplus::tomlplusplus fmt::fmt)
