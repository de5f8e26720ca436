#pragma once

#include "app/reports/Secrets.h"
#include "inspector/analysis/checks/Finding.h"
#include "inspector/model/view/ViewState.h"
#include "recordings/bundle/Clip.h"

namespace walkerscope {

/// Returns whether the event is a free-form log line: a print, or an error or a warning of the engine.
bool isFreeText(const Event& event);

/// Makes a recording's contents safe for a public issue tracker. It leaves free text out, and hides the secrets in the
/// rest.
class Redaction : public ClipEditor {
public:
    /// `keepsText` chooses the free text that is kept.
    Redaction(const Recording& recording, std::function<bool(const Event&)> keepsText);

    /// Sets the scenario of the clip's header. It may be empty.
    void replaceScenario(std::string scenario) { m_scenario = std::move(scenario); }
    std::uint64_t leftOutLines() const { return m_leftOutLines; }

    void edit(Header& header) override;
    void edit(Frame& frame) override;
    bool edit(Event& event) override;
    bool editsFrames() const override { return m_hasUsersText; }
    std::string machineName(const std::string& name) override;

    void edit(analysis::Finding& finding);
    void edit(analysis::Verdict& verdict);
    void edit(ui::ViewState& view);
    std::string text(const std::string& text) { return m_hasUsersText ? m_secrets.hide(text) : text; }

private:
    void edit(State& state);
    void edit(Values& values);

    std::function<bool(const Event&)> m_keepsText;
    bool m_hasUsersText; ///< False for the built-in simulation, which records no text from users.
    std::optional<std::string> m_scenario;
    Secrets m_secrets;
    std::uint64_t m_leftOutLines = 0;
};

/// Returns the first lines of free text in the ticks, as a bundle with all log text would have them.
std::vector<std::string> previewOfLogText(const Recording& recording, TickRange ticks, std::size_t most);

} // namespace walkerscope
