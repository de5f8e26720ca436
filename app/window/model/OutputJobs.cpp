#include "app/window/model/OutputJobs.h"

#include "app/replay/MakeReplay.h"
#include "app/reports/BundleMaker.h"
#include "app/window/model/Comparisons.h"
#include "inspector/model/DiskCache.h"
#include "inspector/model/NotesFile.h"
#include "recordings/bundle/Clip.h"

#include <QBuffer>
#include <QPixmap>
#include <QRegularExpression>

namespace walkerscope::ui {

TickRange chosenTicks(const Session& session)
{
    const TickRange all = session.recording().ticks();
    const auto& range = session.view().range;
    return range && range->overlaps(all) ? range->intersected(all) : all;
}

QString suggestedName(const Session& session, const char* ending)
{
    const QString title =
        qs(session.header().title)
            .replace(QRegularExpression("[^\\w-]+", QRegularExpression::UseUnicodePropertiesOption), "-")
            .left(60);
    return (title.isEmpty() ? "recording" : title) + ending;
}

Bytes pngOf(const QPixmap& picture)
{
    QBuffer buffer;
    picture.save(&buffer, "PNG");
    return buffer.data().toStdString();
}

OutputJobs::OutputJobs(Session& session) : m_session(session)
{
    connect(&m_worker, &Worker::failed, this,
            [this](const QString& message) { m_session.notices().complain("Not saved: " + message); });
}

void OutputJobs::requireFree(const Path& path) const
{
    // A new job would cancel the running one.
    if (m_worker.isBusy())
        throw Error("another file is still being written; wait for it, or cancel it");
    requireDifferent(path, m_session.source().file);
    requireWritable(path);
}

void OutputJobs::write(const QString& label, const Path& path, const Work& work)
{
    requireFree(path);
    const std::shared_ptr<const Recording> recording = m_session.recording().twin();
    m_worker.start(label, [this, path, work, recording](const Progress& progress) {
        work(*recording, progress);
        return [this, path] { m_session.notices().inform("Saved " + qs(path.string())); };
    });
}

void OutputJobs::saveRecording(const Path& path)
{
    write("Saving", path,
          [path, notes = m_session.view().notes()](const Recording& recording, const Progress& progress) {
              writeClip(recording, allTicks, createFileWhole(path), progress);
              // Any existing notes belong to the file that is being replaced.
              if (std::error_code ignored; notes != Notes() || exists(bookmarksPathFor(path), ignored))
                  saveNotes(path, notes);
          });
}

void OutputJobs::saveScenario(const Path& path)
{
    write("Saving", path,
          [path, text = scenarioOf(m_session)](const Recording&, const Progress&) { writeFileWhole(path, text); });
}

void OutputJobs::exportRows(const Path& path, ExportOptions options)
{
    options.ticks = chosenTicks(m_session);
    write("Exporting", path, [path, options](const Recording& recording, const Progress& progress) {
        walkerscope::exportRows(recording, options, *createFileWhole(path), progress);
    });
}

void OutputJobs::saveBundle(const Path& path, const BugReport& report,
                            const std::function<Bytes(const Bundle&)>& takePicture,
                            const std::function<void(const SavedReport&)>& whenSaved)
{
    requireFree(path);
    const auto finish = [this, path, whenSaved](const std::shared_ptr<PreparedBundle>& prepared, const Bytes& picture) {
        m_worker.start("Bundling", [this, path, prepared, picture, whenSaved](const Progress& progress) {
            const std::string leftOut =
                prepared->leftOutLines > 0 ? ". " + leftOutText(prepared->leftOutLines) + '.' : "";
            const Bundle bundle = finishBundle(std::move(*prepared), picture, replay::makeReplay, progress);
            saveBundleOrPage(bundle, path);
            const SavedReport saved{path, bundle.members.at(members::htmlReport), bundle.members.at(members::report)};
            return [this, saved, leftOut, whenSaved] {
                m_session.notices().inform(qformat("Saved {}{}", saved.path.string(), leftOut));
                whenSaved(saved);
            };
        });
    };
    const std::shared_ptr<const Recording> recording = m_session.recording().twin();
    m_worker.start("Bundling", [recording, report, takePicture, finish](const Progress& progress) {
        // Only the window's thread can draw.
        return [=, prepared = std::make_shared<PreparedBundle>(prepareBundle(*recording, report, progress))] {
            finish(prepared, takePicture ? takePicture(prepared->bundle) : report.screenshot);
        };
    });
}

} // namespace walkerscope::ui
