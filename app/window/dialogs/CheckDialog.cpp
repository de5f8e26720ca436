#include "app/window/dialogs/CheckDialog.h"

#include "inspector/analysis/checks/Check.h"
#include "protocol/base/Text.h"
#include "recordings/text/TextDecoder.h"
#include "sim/scenario/Scenario.h"
#include "sim/scenario/ScenarioText.h"

#include <QComboBox>
#include <QDir>
#include <QDoubleSpinBox>

namespace walkerscope::ui {

namespace {

constexpr std::array modes{std::pair(Expectation::Mode::Never, "must never hold"),
                           std::pair(Expectation::Mode::Always, "must always hold"),
                           std::pair(Expectation::Mode::Eventually, "must hold at some time"),
                           std::pair(Expectation::Mode::When, "must be followed by…")};

std::string conditionIn(ExpressionEdit& edit, const Recording& recording)
try {
    analysis::parseCondition(edit.text().toStdString(), recording);
    return edit.text().trimmed().toStdString();
} catch (const analysis::ExpressionError& error) {
    edit.pointAt(error);
    throw;
}

} // namespace

CheckDialog::CheckDialog(Session& session, const QString& condition, QWidget* parent)
    : FormDialog("checkDialog", "Keep as a check", "Keep", parent), m_session(session), m_name(new QLineEdit),
      m_mode(new QComboBox), m_condition(new ExpressionEdit(session, "checkCondition")),
      m_then(new ExpressionEdit(session, "checkThen")), m_within(new QDoubleSpinBox), m_file(new QLineEdit)
{
    setMinimumWidth(560);
    m_name->setObjectName("checkName");
    m_name->setPlaceholderText("every-hit-is-shown");
    m_condition->setText(condition);
    m_mode->setObjectName("checkMode");
    for (const auto& [mode, text] : modes)
        m_mode->addItem(text);
    m_then->setPlaceholderText("On each machine that has the entity");
    m_within->setObjectName("checkWithin");
    m_within->setRange(0, 3600);
    m_within->setValue(1);
    m_within->setSuffix(" s");
    const Source& source = session.source();
    const bool hasFolder =
        !source.link && !source.file.empty() && source.file.filename() == Path(source.name.toStdString());
    m_file->setObjectName("checkFile");
    m_file->setText(
        QDir(hasFolder ? qs(source.file.parent_path().string()) : QDir::currentPath()).absoluteFilePath("checks.toml"));
    m_file->setPlaceholderText("None: only until this recording is closed");
    form().addRow("Condition", m_condition);
    form().addRow("Rule", m_mode);
    form().addRow("Followed by", m_then);
    form().addRow("Within", m_within);
    form().addRow("Name", m_name);
    form().addRow("Add it to", m_file);
    const auto showResponse = [this] {
        for (QWidget* row : std::initializer_list<QWidget*>{m_then, m_within})
            row->setEnabled(modes[m_mode->currentIndex()].first == Expectation::Mode::When);
    };
    connect(m_mode, &QComboBox::currentIndexChanged, this, showResponse);
    showResponse();
}

void CheckDialog::submit()
{
    Expectation check{m_name->text().trimmed().toStdString(), modes[m_mode->currentIndex()].first,
                      conditionIn(*m_condition, m_session.recording())};
    const int rate = m_session.header().tickRate;
    if (check.mode == Expectation::Mode::When) {
        check.then = conditionIn(*m_then, m_session.recording());
        check.within = std::llround(m_within->value() * rate);
    }
    if (check.name.empty() || std::ranges::count(analysis::allChecks(), check.name, &analysis::CheckInfo::name) > 0) {
        m_name->setFocus();
        throw Error("Give the check a name that no built-in check has.");
    }
    const Path file = m_file->text().trimmed().toStdString();
    if (std::error_code ignored; !file.empty()) {
        const std::string before = exists(file, ignored) ? readTextFile(file, sim::limits::fileBytes) : "";
        writeFileWhole(file, sim::withExpectation(before, file.string(), check, rate));
    }
    m_session.addCheck(check);
    if (!file.empty())
        m_session.notices().inform(qformat(
            "The check is saved. To run it elsewhere: walkerscope check FILE --expect {}", shellWord(file.string())));
}

void loadChecks(Session& session, const Path& file)
{
    const std::vector<Expectation> checks =
        sim::parseExpectations(readTextFile(file, sim::limits::fileBytes), file.string(), session.header().tickRate);
    if (checks.empty())
        throw Error(file.string() + " has no [[expect]]");
    for (const Expectation& check : checks)
        session.addCheck(check);
}

} // namespace walkerscope::ui
