find_package(benchmark REQUIRED)

# walkerscope_benchmark(NAME [LINK target...]) builds NAME.cpp into build/benchmarks/, where ./dev bench finds it.
function(walkerscope_benchmark name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
    add_executable(${name} ${name}.cpp)
    walkerscope_target_defaults(${name})
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/benchmarks)
    target_link_libraries(${name} PRIVATE benchmark::benchmark Walkerscope::reports ${arg_LINK})
endfunction()

walkerscope_benchmark(SimulationBenchmark LINK ${BULLET_LIBRARIES})
target_include_directories(SimulationBenchmark SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
walkerscope_benchmark(RecordingBenchmark LINK PkgConfig::Zstd)
walkerscope_benchmark(AnalysisBenchmark LINK Walkerscope::hunt Walkerscope::walkerViews)
walkerscope_benchmark(WorldBenchmark LINK walkerscope_sdk)
walkerscope_benchmark(LintBenchmark LINK Walkerscope::scripts)
walkerscope_benchmark(ScriptBenchmark LINK Walkerscope::hunt)
walkerscope_benchmark(WindowBenchmark LINK Walkerscope::window)
