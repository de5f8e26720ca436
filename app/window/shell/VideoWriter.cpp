#include "app/window/shell/VideoWriter.h"

#include "inspector/views/timeline/Timeline.h"
#include "recordings/system/System.h"

#include <QCoreApplication>
#include <QMenu>
#include <QStandardPaths>
#include <QVBoxLayout>

namespace walkerscope::ui {

QString VideoWriter::findEncoder()
{
    QString program = QStandardPaths::findExecutable("ffmpeg");
    if (program.isEmpty())
        throw Error(fmt::format("a video needs ffmpeg, which is not installed; {}", os::habits().howToGetFfmpeg));
    return program;
}

VideoWriter::VideoWriter(const Session& shown, TickRange ticks, const Path& output, QSize size)
    : m_ticks(ticks), m_count((ticks.length() - 1) * framesPerSecond / shown.header().tickRate + 1), m_output(output)
{
    const QString program = findEncoder();
    requireDifferent(output, shown.source().file);
    requireWritable(output);
    // With its path in full, ffmpeg cannot take the name for an option or a protocol.
    // It is named like the parts of createFileWhole(), which removes those of processes that have died.
    m_partial.setFileTemplate(qformat("{}/.walkerscope-{}-XXXXXX.part", absolute(output).parent_path().string(),
                                      QCoreApplication::applicationPid()));
    if (!m_partial.open())
        throw Error(fmt::format("cannot write {}: {}", output.string(), m_partial.errorString().toStdString()));

    auto* viewportArea = new ViewportArea(m_session, m_renderer, new QMenu(&m_screen));
    auto* timeline = new Timeline(m_session);
    auto* layout = new QVBoxLayout(&m_screen);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(viewportArea, 1);
    layout->addWidget(timeline);
    timeline->setFixedHeight(size.height() / 4);
    viewportArea->viewport().setAlwaysSmooth(true);
    m_session.open(shown.recording().twin(), {}, shown.view());
    m_session.setVerdict(shown.verdict());
    m_session.setOtherRun(shown.otherRun());
    m_screen.setAttribute(Qt::WA_DontShowOnScreen);
    m_screen.setAttribute(Qt::WA_QuitOnClose, false);
    m_screen.setFixedSize(size);
    m_screen.show();
    timeline->showTicks(ticks);

    // Video players guess at the colours of a video without tags, and differently for each size.
    QStringList arguments =
        qformat("-loglevel error -y -f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0 "
                "-vf crop=trunc(iw/2)*2:trunc(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv,format=yuv420p,"
                "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "
                "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv -movflags +faststart -f mp4",
                size.width(), size.height(), framesPerSecond)
            .split(' ');
    m_encoder.start(program, arguments << m_partial.fileName());
    if (!m_encoder.waitForStarted())
        throw Error("cannot start ffmpeg: " + m_encoder.errorString().toStdString());
}

VideoWriter::~VideoWriter()
{
    m_encoder.kill();
    m_encoder.waitForFinished();
}

bool VideoWriter::advance()
{
    if (m_encoder.state() == QProcess::NotRunning) {
        finish();
        return false;
    }
    if (m_encoder.bytesToWrite() > 0)
        m_encoder.waitForBytesWritten(20);
    else if (m_next < m_count)
        writeFrame();
    else
        m_encoder.waitForFinished(20);
    return true;
}

void VideoWriter::writeFrame()
{
    m_session.advanceTo(m_ticks.first + m_next * m_session.header().tickRate / framesPerSecond);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    // On a screen with a scale factor, the picture has more pixels than were asked for.
    const QImage picture = m_screen.grab()
                               .toImage()
                               .scaled(m_screen.size(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                               .convertToFormat(QImage::Format_RGBX8888);
    m_encoder.write(reinterpret_cast<const char*>(picture.constBits()), picture.sizeInBytes());
    if (++m_next == m_count)
        m_encoder.closeWriteChannel();
}

void VideoWriter::finish()
{
    if (m_next < m_count || m_encoder.exitStatus() != QProcess::NormalExit || m_encoder.exitCode() != 0)
        throw Error("ffmpeg failed: " +
                    QString::fromUtf8(m_encoder.readAllStandardError()).trimmed().section('\n', 0, 0).toStdString());
    // Copied, not renamed, so that it gets a new file's usual permissions.
    const auto video = openFile(m_partial.fileName().toStdString());
    const auto sink = createFileWhole(m_output);
    constexpr std::size_t piece = std::size_t{1} << 20;
    for (std::uint64_t offset = 0; offset < video->size(); offset += piece)
        sink->append(video->read(offset, piece));
    sink->close();
}

} // namespace walkerscope::ui
