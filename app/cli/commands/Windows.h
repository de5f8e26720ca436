#pragma once

#include "app/cli/Command.h"
#include "app/window/Input.h"
#include "inspector/model/Session.h"

#include <QSize>

namespace walkerscope::commands {

// What the commands that need a display have in common.

/// Adds those that close the window unattended and keep what it showed.
std::vector<Option> withWindowOptions(std::vector<Option> options);
/// Opens the window on the input, and returns when it is closed. `followed` are the logs of a live input.
Exit runWindow(ui::Input input, const Arguments& arguments, const LogOptions& followed = {});

inline const Option entityOption{"--walker", Option::Optional, "W", "The walker to select"};
inline const Option machineOption{"--machine", Option::Optional, "M", "The machine whose view to show"};
inline const Option modeOption{"--mode", Option::Optional, "MODE", "single, ghosts or split"};
inline const Option plotOption{"--plot", Option::Repeated, "FIELD", "Plot a field of that walker"};
inline const Option themeOption{"--theme", Option::Optional, "THEME", "dark or light"};
inline const Option sizeOption{"--size", Option::Optional, "WxH", "In pixels"};

/// Puts the first five of those into effect. Throws Error.
void applyViewOptions(const Arguments& arguments, ui::Session& session);
/// Throws Error.
QSize sizeFrom(const Arguments& arguments, QSize usual);

/// Throws Error.
void savePicture(const QPixmap& picture, const Path& path);

} // namespace walkerscope::commands
