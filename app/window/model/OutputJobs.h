#pragma once

#include "app/reports/BugReport.h"
#include "inspector/model/Session.h"
#include "inspector/model/jobs/Worker.h"
#include "recordings/export/Export.h"

namespace walkerscope::ui {

/// Returns the loop range if there is one, and else all ticks of the recording.
TickRange chosenTicks(const Session& session);
/// Returns a file name made from the recording's title, like "tour.csv".
QString suggestedName(const Session& session, const char* ending);

Bytes pngOf(const QPixmap& picture);

/// A bug report that has been written.
struct SavedReport {
    Path path;
    Bytes page;
    std::string markdown;
};

/// Writes files from the session's recording in the background. A file is written completely or not at all, and a
/// notice says when it is done. The functions throw Error if they cannot begin.
class OutputJobs : public QObject {
public:
    explicit OutputJobs(Session& session);

    Worker& worker() { return m_worker; }

    /// Saves the recording and its bookmarks.
    void saveRecording(const Path& path);
    void saveScenario(const Path& path);
    /// Exports the rows of chosenTicks().
    void exportRows(const Path& path, ExportOptions options);
    /// Saves a bundle, or only its page if the name ends in ".html". If `takePicture` is set, it supplies the
    /// screenshot instead of the report.
    void saveBundle(const Path& path, const BugReport& report, const std::function<Bytes(const Bundle&)>& takePicture,
                    const std::function<void(const SavedReport&)>& whenSaved);

private:
    using Work = std::function<void(const Recording&, const Progress&)>;
    /// Throws Error unless a job may write the file now.
    void requireFree(const Path& path) const;
    void write(const QString& label, const Path& path, const Work& work);

    Session& m_session;
    Worker m_worker{m_session.activity()};
};

} // namespace walkerscope::ui
