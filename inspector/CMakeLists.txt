add_subdirectory(analysis)

set(CMAKE_AUTOMOC ON)

walkerscope_library(model
    SOURCES model/Absence.cpp model/Analyst.cpp model/Attachment.cpp model/Cache.cpp model/Camera.cpp
            model/FirstView.cpp model/Moments.cpp
            model/Playback.cpp model/Session.cpp model/Theme.cpp model/Tripwire.cpp model/ViewState.cpp model/Worker.cpp
            model/items/EventItems.cpp model/items/FindingItems.cpp model/items/RowList.cpp model/items/SceneItems.cpp
            model/items/StateItems.cpp model/items/WhyItems.cpp
            model/scene/Effects.cpp model/scene/Ground.cpp model/scene/Scene.cpp model/scene/SceneBuilder.cpp
            model/scene/ShotLayers.cpp model/scene/Status.cpp model/scene/WalkerFigure.cpp
    FORBID "sim/|app/|inspector/[^am]|Qt3D|QWidget"
    PUBLIC Walkerscope::analysis Qt6::Gui
    PRIVATE nlohmann_json::nlohmann_json)

walkerscope_library(viewport
    SOURCES viewport/Batch.cpp viewport/FrameGraph.cpp viewport/Labels.cpp viewport/Meshes.cpp viewport/Renderer.cpp
            viewport/Viewport.cpp
    FORBID "sim/|app/|inspector/[^amv]"
    PUBLIC Walkerscope::model Qt6::Widgets
    PRIVATE Qt6::3DCore Qt6::3DRender)

walkerscope_library(instruments
    SOURCES instruments/BeamSection.cpp instruments/Canvas.cpp instruments/Card.cpp instruments/CollapseCard.cpp
            instruments/Flight.cpp instruments/JumpCard.cpp instruments/LoadoutCard.cpp instruments/ShieldCard.cpp
    FORBID "sim/|app/|inspector/[^ami]|Qt3D"
    PUBLIC Walkerscope::model Qt6::Widgets)

walkerscope_library(timeline
    SOURCES timeline/Chrome.cpp timeline/Curves.cpp timeline/LanePainter.cpp timeline/Lanes.cpp timeline/TimeScale.cpp
            timeline/Timeline.cpp timeline/UnknownPainter.cpp
    FORBID "sim/|app/|inspector/[^amt]|Qt3D"
    PUBLIC Walkerscope::model Qt6::Widgets)

walkerscope_library(panels
    SOURCES panels/ActionForm.cpp panels/Banner.cpp panels/CommandPalette.cpp panels/ConditionEdit.cpp panels/Driver.cpp
            panels/EventsPanel.cpp panels/FindBar.cpp panels/FormDialog.cpp panels/LivePanel.cpp panels/Panels.cpp
            panels/RowView.cpp panels/StatePanel.cpp panels/Style.cpp panels/TopBar.cpp panels/ViewBar.cpp
    FORBID "sim/|app/|inspector/[^amp]|Qt3D"
    PUBLIC Walkerscope::model Qt6::Widgets)
