find_package(tomlplusplus REQUIRED)

walkerscope_library(hunt
    SOURCES Draws.cpp Grounds.cpp Hunt.cpp RandomScenario.cpp Shrinker.cpp Trials.cpp Variation.cpp
    FORBID "Q"
    PUBLIC Walkerscope::reports
    PRIVATE tomlplusplus::tomlplusplus Threads::Threads)
