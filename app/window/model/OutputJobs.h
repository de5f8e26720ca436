#pragma once

#include "app/reports/BugReport.h"
#include "inspector/model/Session.h"
#include "inspector/model/Worker.h"
#include "recordings/export/Export.h"

namespace walkerscope::ui {

/// The loop range where there is one, and else all of the recording.
TickRange chosenTicks(const Session& session);
/// A name for a file made from the session's recording: "tour.csv".
QString suggestedName(const Session& session, const char* ending);

Bytes pngOf(const QPixmap& picture);

/// Writes files from the session's recording in the background. Each is whole or absent, and says so when it is done.
/// The functions throw Error if they cannot begin.
class OutputJobs : public QObject {
public:
    explicit OutputJobs(Session& session);

    Worker& worker() { return m_worker; }

    /// With its bookmarks.
    void saveRecording(const Path& path);
    void saveScenario(const Path& path);
    /// Of chosenTicks().
    void exportRows(const Path& path, ExportOptions options);
    /// Unless `takePicture` is null, it gives the screenshot in place of the report's.
    void saveBundle(const Path& path, const BugReport& report, const std::function<Bytes(const Bundle&)>& takePicture);

private:
    using Work = std::function<void(const Recording&, const Progress&)>;
    /// Throws Error unless a job may write the file now.
    void requireFree(const Path& path) const;
    void write(const QString& label, const Path& path, const Work& work);

    Session& m_session;
    Worker m_worker;
};

} // namespace walkerscope::ui
