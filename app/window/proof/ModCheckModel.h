#pragma once

#include "app/hunt/Hunt.h"
#include "app/hunt/proof/Verification.h"
#include "app/window/source/ScriptModel.h"

namespace walkerscope::ui {

/// Hunts in the tab's mod, and has the result so far. When the scripts are saved, it first proves or refutes a fix of
/// each finding, and then hunts again. In the tab of one case, it only does the first.
class ModCheckModel : public QObject {
    Q_OBJECT

public:
    enum class Status { NotStarted, Proving, Hunting, Done, Cancelled };

    struct Proof {
        FoundBug found;
        bool isFixed = false;
        bool isStillThere = false; ///< If it is neither, the run could not show whether it is fixed.
        std::string reason;
    };

    ModCheckModel(Session& session, SourceOpener& sources, ScriptModel& scripts);

    bool canStart() const { return m_source.mod().has_value(); }
    bool lacksGame() const { return canStart() && m_source.mod()->game.empty(); }
    /// Starts a hunt. A longer one goes on for about a minute.
    void start(bool isLonger = false);
    void cancel() { m_worker.cancel(); }
    /// While the tab is hidden, a save of the scripts waits.
    void setShown(bool isShown);
    /// Shows the finding's line, and asks for its case to be opened in a tab of its own.
    void open(const FoundBug& found);
    void showFiles() const;

    Status status() const { return m_status; }
    const HuntResult& result() const { return m_result; }
    /// The findings of earlier hunts that are gone, or may be.
    const std::vector<Proof>& proofs() const { return m_proofs; }

signals:
    void started();
    void changed();
    void caseWanted(const walkerscope::FoundBug& found);

private:
    void followScripts();
    void prove(std::vector<FoundBug> cases);
    void announce(std::span<const Proof> proofs);
    void update(Status status);

    Session& m_session;
    SourceOpener& m_sources;
    ScriptModel& m_source;
    std::shared_ptr<const sim::Scripts> m_scripts; ///< Those of the last hunt or proof.
    std::optional<FoundBug> m_case;                ///< Set in the tab of a case.
    bool m_wantsFocus = false;
    bool m_isShown = true;
    HuntResult m_result;
    std::vector<Proof> m_proofs;
    Status m_status = Status::NotStarted;
    std::uint64_t m_huntCount = 0; ///< Tells the results of the latest hunt from those of an earlier one.
    Worker m_worker;
};

} // namespace walkerscope::ui
