#pragma once

#include "inspector/model/Session.h"
#include "recordings/capture/LiveCapture.h"

namespace walkerscope::ui {

/// Records a feed into the cache folder, and opens each run in the session while it grows.
class LiveSource : public QObject {
    Q_OBJECT

public:
    /// `name` is the source's name in the toolbar.
    LiveSource(Session& session, std::unique_ptr<Feed> feed, QString name, const Path& folder);

    /// Sends all further runs to another session. The present session keeps its run, as a file.
    void moveTo(Session& session);

signals:
    /// Emitted before a later run replaces the one in the session. A receiver may call moveTo().
    void aboutToRestart();
    /// Emitted when the session shows a new run. `earlier` is the file of the run that it replaced, if there was one.
    void runBegan(const walkerscope::Path& earlier);

private:
    void useSession();
    void takeNews();
    void begin(const LiveCapture::News& news);

    Session* m_session;
    QStringList m_waiting; ///< The notices of logs that have no records yet.
    QString m_name;
    Path m_path;
    LiveCapture m_capture; ///< Declared last, so that its thread stops before the other members are destroyed.
};

} // namespace walkerscope::ui
