#include "app/window/proof/VerifyModel.h"

#include "app/reports/BundleMaker.h"
#include "protocol/model/RunTraits.h"
#include "recordings/store/Parallel.h"

namespace walkerscope::ui {

VerifyModel::VerifyModel(Session& session, SourceOpener& sources) : m_session(session), m_sources(sources)
{
    connect(&m_worker, &Worker::failed, this, [this](const QString& message) { m_failure = message; });
    connect(&m_worker, &Worker::changed, this, &VerifyModel::changed);
    session.onChange(Session::NewRecording, this, [this] {
        m_question.clear();
        m_result.reset();
        m_failure.clear();
        m_worker.cancel();
        emit changed();
    });
}

VerifyModel::BundleSource VerifyModel::openedBundle() const
{
    return [file = m_session.source().file, shown = *m_session.source().bundle](const Progress&) {
        Bundle bundle = readBundle(*openFile(file), file.string());
        const auto isUnchanged = [&bundle](const auto& member) {
            const Bytes* now = bundle.member(member.first);
            return member.first == members::clip || (now && *now == member.second);
        };
        if (!std::ranges::all_of(shown.members, isUnchanged))
            throw Error(fmt::format("{} has changed since it was opened; open it again", file.filename().string()));
        return bundle;
    };
}

VerifyModel::BundleSource VerifyModel::bundleOfRun(const VerifyOptions& options) const
{
    if (!m_session.isJudged())
        throw Error("The checks are still running. Try again in a moment.");
    const std::shared_ptr<const Recording> recording = m_session.recording().twin();
    const bool needsSources =
        traitsOf(recording->header()).hasSource && options.against.empty() && options.scripts.mods.empty();
    const auto& finding = m_session.focusedFinding();
    return [recording, verdict = m_session.verdict(), scripts = needsSources ? m_sources.scripts() : nullptr,
            finding = finding && finding->severity != analysis::Severity::Note ? finding : std::nullopt](
               const Progress& progress) {
        BugReport report = draftReport(*recording, std::nullopt, verdict);
        if (finding) {
            report.finding = finding;
            report.ticks = ticksAround(*finding, *recording);
            report.playhead = finding->tick;
            report.isAboutOneFault = true;
        }
        if (scripts)
            addSources(report, *recording, *scripts);
        return makeBundle(*recording, report, progress);
    };
}

void VerifyModel::start(VerifyOptions options, const QString& question)
{
    if (options.against.empty()) {
        const GivenScripts given = m_sources.givenScripts();
        options.scripts = {options.scripts.mods.empty() ? given.mods : options.scripts.mods, given.game};
    }
    options.threads = coreCount();
    const bool isBundle = m_session.source().bundle.has_value();
    const BundleSource source = isBundle ? openedBundle() : bundleOfRun(options);
    // The name appears in messages, and in the command that repeats a failed variation.
    const std::string name = m_session.source().file.string();
    m_question = question;
    m_result.reset();
    m_failure.clear();
    m_worker.start("Verifying", [this, source, name, options](const Progress& progress) {
        return [this, result = verifyBundle(source(progress.part(0, 0.2)), name, options, progress.part(0.2, 1))] {
            m_result = result;
        };
    });
}

} // namespace walkerscope::ui
