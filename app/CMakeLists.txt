find_package(CLI11 REQUIRED)

include(BuildName)
set(buildName ${PROJECT_BINARY_DIR}/generated/app/BuildName.inc)
walkerscope_name_build(${buildName})

# The build's name changes with every edit to the simulation, so it is compiled apart.
set_source_files_properties(runs/Build.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
walkerscope_embed(app/ReportStyle.inc reports/page/report.css reports/page/player.css)
walkerscope_library(reports FOLDERS runs reports reports/page SOURCES ${buildName}
    PUBLIC Walkerscope::sim Walkerscope::scripted Walkerscope::modResources Walkerscope::verdictCache Walkerscope::import Walkerscope::export fmt::fmt
           nlohmann_json::nlohmann_json
    PRIVATE CapnProto::kj Qt6::Core)

walkerscope_library(hunt FOLDERS hunt hunt/mod hunt/proof walker
    PUBLIC Walkerscope::reports
    PRIVATE Walkerscope::lint tomlplusplus::tomlplusplus Threads::Threads)

walkerscope_embed(app/AddonScripts.inc scripts/addon/WKS_Probe.c ../packaging/examples/enforce/WKS_Record.c)
walkerscope_library(addon FOLDERS scripts/addon
    PUBLIC Walkerscope::reports
    PRIVATE Qt6::Core tomlplusplus::tomlplusplus)

walkerscope_library(scripts FOLDERS scripts
    PUBLIC Walkerscope::lint Walkerscope::reports
    PRIVATE CapnProto::kj Qt6::Core Threads::Threads)

# The page runs these as one script, in this order.
set(player Data Track Values Instrument Camera Renderer Labels View Transport Address main)
list(TRANSFORM player REPLACE ".+" "replay/player/\\0.js")
walkerscope_embed(app/Player.inc ${player})
find_file(THREE_JS three.min.js PATHS /usr/share/javascript/three NO_CMAKE_FIND_ROOT_PATH REQUIRED
    DOC "three.js, release 111, from Debian's libjs-three")
walkerscope_embed(app/Three.inc ${THREE_JS} replay/three-licence.txt)
walkerscope_library(replay FOLDERS replay
    PUBLIC Walkerscope::reports
    PRIVATE Walkerscope::viewport Walkerscope::views)

walkerscope_library(window FOLDERS window/dialogs window/layout window/menus window/model window/proof window/shell
        window/source window/start BATCH 12
    PUBLIC Walkerscope::hunt Walkerscope::lint Walkerscope::replay Walkerscope::viewport Walkerscope::views
           Walkerscope::walkerViews)
set_target_properties(walkerscope_window PROPERTIES AUTOMOC ON)

file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp cli/commands/*.cpp)
add_executable(walkerscope ${commands})
walkerscope_target_defaults(walkerscope)
target_link_libraries(walkerscope PRIVATE
    Walkerscope::addon Walkerscope::hunt Walkerscope::scripts Walkerscope::window CLI11::CLI11)
set_target_properties(walkerscope PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin UNITY_BUILD_BATCH_SIZE 0)
if(WIN32)
    target_link_libraries(walkerscope PRIVATE walkerscope_resources)
    add_dependencies(walkerscope walkerscope-window)
endif()
