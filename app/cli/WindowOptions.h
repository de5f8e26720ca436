#pragma once

#include "app/cli/SharedOptions.h"
#include "app/window/model/Input.h"
#include "inspector/model/Session.h"

#include <QSize>

namespace walkerscope::commands {

// What the commands that need a display have in common.

/// Options for a visible window. They close it unattended, and save what it showed.
struct WindowOptions : Options {
    double quitAfter = 0; ///< Seconds.
    std::string screenshot;
    std::string recording;
    std::vector<std::string> addresses;
    bool offersGuide = false; ///< Whether a first start shows the guide.
};
void addWindowOptions(CLI::App& command, WindowOptions& options);
/// Opens the window on the input, and returns when it is closed.
Exit runWindow(ui::Input input, const WindowOptions& options);

/// Options for a screenshot or a video.
struct ViewOptions : Options {
    std::string tick;
    std::string entity;
    std::string machine;
    std::string mode;
    std::vector<std::string> plots;
    std::string theme;
    std::string size;
};
void addViewOptions(CLI::App& command, ViewOptions& options);
/// Applies all view options except the tick and the size. Throws Error.
void applyViewOptions(const ViewOptions& options, ui::Session& session);
/// Returns the size that --size gives, or `usual` without it. Throws Error.
QSize sizeFrom(const ViewOptions& options, QSize usual);

} // namespace walkerscope::commands
