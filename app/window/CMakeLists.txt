set(CMAKE_AUTOMOC ON)

walkerscope_library(window
    SOURCES Application.cpp BundleDialog.cpp Comparisons.cpp Dock.cpp EmbeddedSimulation.cpp FileDialogs.cpp FileMenu.cpp
            Film.cpp Input.cpp MainWindow.cpp Menus.cpp Outputs.cpp PlaybackMenu.cpp Preferences.cpp RunMenus.cpp
            Sources.cpp Stage.cpp VariationDialog.cpp ViewMenu.cpp
    FORBID "Qt3D"
    PUBLIC Walkerscope::reports Walkerscope::viewport Walkerscope::instruments Walkerscope::timeline Walkerscope::panels)
