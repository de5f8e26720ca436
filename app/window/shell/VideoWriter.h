#pragma once

#include "app/window/shell/ViewportArea.h"
#include "inspector/model/Session.h"
#include "inspector/views/viewport/Renderer.h"

#include <QProcess>
#include <QTemporaryFile>

namespace walkerscope::ui {

/// Renders ticks to an MP4 file through ffmpeg: the viewport, its instruments and the timeline, in real time at 30
/// frames a second. The file is written completely or not at all.
class VideoWriter {
public:
    static constexpr int framesPerSecond = 30;
    static constexpr QSize usualSize{1280, 720};

    /// It works on its own copy of what the session shows. Throws Error, which says how to get ffmpeg if it is missing.
    VideoWriter(const Session& shown, TickRange ticks, const Path& output, QSize size = usualSize);
    ~VideoWriter();

    /// Returns the path of ffmpeg. If it is missing, throws an Error that says how to get it.
    static QString findEncoder();

    /// Does a short step of the work. Returns false once the file is written. Throws Error.
    bool advance();
    double share() const { return static_cast<double>(m_next) / static_cast<double>(m_count); }

private:
    void writeFrame();
    void finish();

    Session m_session;
    Renderer m_renderer;
    QWidget m_screen;
    TickRange m_ticks;
    Tick m_next = 0;
    Tick m_count;
    Path m_output;
    QTemporaryFile m_partial;
    QProcess m_encoder;
};

} // namespace walkerscope::ui
