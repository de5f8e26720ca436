#pragma once

#include "recordings/store/Progress.h"
#include "recordings/store/Recording.h"

namespace walkerscope {

/// Changes what goes into a clip.
class ClipEditor {
public:
    virtual ~ClipEditor() = default;

    virtual void edit(Header& header) = 0;
    /// All of it but its events. It is not asked unless editsFrames().
    virtual void edit(Frame& frame) = 0;
    /// False leaves the event out.
    virtual bool edit(Event& event) = 0;
    virtual bool editsFrames() const = 0;
    virtual std::string machineName(const std::string& name) = 0;
};

/// Writes every machine's frames in the range as a recording that is whole by itself. It keeps the earlier events
/// that its causes lead back to, and each entity's latest of each kind that an instrument or a check reads, and the
/// shapes that are still shown at its start.
/// Over all ticks, this repairs a recording: what is damaged becomes a stated gap.
void writeClip(const Recording& recording, TickRange range, std::unique_ptr<Sink> sink, const Progress& progress = {},
               ClipEditor* editor = nullptr);

} // namespace walkerscope
