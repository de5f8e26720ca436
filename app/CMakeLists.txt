find_package(CLI11 REQUIRED)

include(BuildName)
set(buildName ${PROJECT_BINARY_DIR}/generated/app/BuildName.inc)
walkerscope_name_build(${buildName})

# What joins simulation, recordings and analysis. No Qt.
walkerscope_library(runs
    SOURCES Build.cpp Profiles.cpp Runs.cpp SimulationHost.cpp ${buildName}
    FORBID "Q"
    PUBLIC Walkerscope::sim Walkerscope::analysis Walkerscope::logs fmt::fmt nlohmann_json::nlohmann_json)

add_subdirectory(reports)
add_subdirectory(hunt)
add_subdirectory(proof)
add_subdirectory(window)

add_executable(walkerscope
    main.cpp Command.cpp Console.cpp
    commands/Attach.cpp commands/Bundle.cpp commands/Check.cpp commands/Diff.cpp commands/Export.cpp commands/Find.cpp
    commands/Hunt.cpp commands/Import.cpp commands/Info.cpp commands/Open.cpp commands/Record.cpp commands/Repair.cpp
    commands/Run.cpp commands/Scenarios.cpp commands/Screenshot.cpp commands/Serve.cpp commands/Shared.cpp
    commands/Tuning.cpp commands/Verify.cpp commands/Video.cpp commands/Why.cpp commands/Windows.cpp)
walkerscope_target_defaults(walkerscope)
target_link_libraries(walkerscope PRIVATE Walkerscope::proof Walkerscope::window CLI11::CLI11)
set_target_properties(walkerscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
