#pragma once

#include "app/hunt/proof/Verification.h"
#include "app/window/model/SourceOpener.h"

namespace walkerscope::ui {

/// Runs `verify` in the background, on the open bundle. For any other run, it first makes a bundle in memory: of the
/// focused finding, or else of the whole run.
class VerifyModel : public QObject {
    Q_OBJECT

public:
    VerifyModel(Session& session, SourceOpener& sources);

    /// `question` says what is being tried, such as "The fix: rules=hardened". Throws Error if it cannot begin.
    void start(VerifyOptions options, const QString& question);
    Worker& worker() { return m_worker; }

    /// Returns the question of the latest verification; empty if there has been none.
    const QString& question() const { return m_question; }
    /// None while it runs, and if it was cancelled or has failed.
    const std::optional<Verification>& result() const { return m_result; }
    const QString& failure() const { return m_failure; }

signals:
    void changed();

private:
    using BundleSource = std::function<Bundle(const Progress&)>;

    BundleSource openedBundle() const;
    BundleSource bundleOfRun(const VerifyOptions& options) const;

    Session& m_session;
    SourceOpener& m_sources;
    QString m_question;
    std::optional<Verification> m_result;
    QString m_failure;
    Worker m_worker{m_session.activity()};
};

} // namespace walkerscope::ui
