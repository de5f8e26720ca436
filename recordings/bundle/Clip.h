#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"

namespace walkerscope {

/// Changes what goes into a clip.
class ClipEditor {
public:
    virtual ~ClipEditor() = default;

    virtual void edit(Header& header) = 0;
    /// Edits everything in the frame except its events. Called only if editsFrames() is true.
    virtual void edit(Frame& frame) = 0;
    /// Edits an event. Returning false leaves it out.
    virtual bool edit(Event& event) = 0;
    virtual bool editsFrames() const = 0;
    virtual std::string machineName(const std::string& name) = 0;
};

/// Writes every machine's frames in the range as a self-contained recording. It keeps the earlier events that its
/// causes lead back to, each entity's latest events of each kind that an instrument or a check reads, and the shapes
/// that are still shown at its start. With all ticks as the range, this repairs a recording: damaged data becomes an
/// explicit gap.
void writeClip(const Recording& recording, TickRange range, std::unique_ptr<Sink> sink, const Progress& progress = {},
               ClipEditor* editor = nullptr);

} // namespace walkerscope
