#include "inspector/views/panels/LivePanel.h"

#include "inspector/analysis/questions/Statistics.h"
#include "inspector/views/KindViews.h"
#include "inspector/views/controls/ExpressionEdit.h"
#include "inspector/views/controls/OnScreen.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"

#include <QAction>
#include <QCheckBox>

namespace walkerscope::ui {
namespace {

/// The index of "1×" in the list of speeds, in which each entry doubles the previous one.
constexpr int normalSpeedIndex = 4;

const KindControls& liveControls()
{
    return KindViewTable::ofDefaultKind().controls;
}

void addRow(QVBoxLayout& layout, std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    for (QWidget* widget : widgets)
        row->addWidget(widget, 1);
    layout.addLayout(row);
}

QSpinBox* spinBox(const char* name, int least, int most, const char* suffix)
{
    auto* box = new QSpinBox;
    box->setObjectName(name);
    box->setRange(least, most);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    box->setFocusPolicy(Qt::StrongFocus);
    QObject::connect(box, &QSpinBox::editingFinished, box, [box] { leaveField(*box); });
    return box;
}

/// Shows the value that all clients have, or "mixed", which the box holds as one step below zero.
void showCommonValue(QSpinBox& box, const std::set<int>& values)
{
    if (values.empty() || box.hasFocus())
        return;
    const QSignalBlocker blocker(box);
    const bool isMixed = values.size() > 1;
    box.setSpecialValueText(isMixed ? "mixed" : "");
    box.setMinimum(isMixed ? -box.singleStep() : 0);
    box.setValue(isMixed ? box.minimum() : *values.begin());
}

QString whyUncontrolled(const Session& session)
{
    if (!session.takesControl())
        return "Read-only source. Open a scenario, or attach to \"walkerscope serve\", to pause, step and drive a "
               "simulation.";
    if (session.source().link == LinkState::Ended)
        return "The simulation has ended.";
    return canControl(session) ? "" : "The source does not answer. The controls work again when it does.";
}

QVBoxLayout* columnIn(QWidget* widget)
{
    auto* layout = new QVBoxLayout(widget);
    layout->setContentsMargins({});
    layout->setSpacing(5);
    return layout;
}

} // namespace

bool canControl(const Session& session)
{
    const auto link = session.source().link;
    return session.takesControl() && (link == LinkState::Running || link == LinkState::Paused);
}

LivePanel::LivePanel(Session& session, Playback& playback, std::vector<ActionInfo> actions,
                     const QList<QAction*>& extras)
    : m_session(session), m_playback(playback), m_pauses(session, playback, Breakpoint::Action::Pause),
      m_bookmarks(session, playback, Breakpoint::Action::Bookmark), m_whenLive(new QWidget), m_anyAction(new QWidget),
      m_controls(new QWidget), m_whileRunning(new QWidget), m_note(wrappedLabel({}))
{
    QVBoxLayout* running = columnIn(m_whileRunning);
    addNetwork(*running);
    addAiming(*running);
    QVBoxLayout* anyAction = columnIn(m_anyAction);
    anyAction->addWidget(plainLabel("Any action", "heading"));
    anyAction->addWidget(new ActionForm(session, std::move(actions)));
    QVBoxLayout* controls = columnIn(m_controls);
    addTransport(*controls, extras);
    controls->addWidget(m_whileRunning);

    auto* page = new QWidget;
    QVBoxLayout* layout = columnIn(page);
    layout->setContentsMargins(10, 4, 10, 8);
    m_note->setObjectName("liveNote");
    layout->addWidget(m_note);
    layout->addWidget(m_controls);
    addBreakpoints(*columnIn(m_whenLive));
    layout->addWidget(m_whenLive);
    layout->addWidget(m_anyAction);
    layout->addStretch();
    setWidget(page);
    setWidgetResizable(true);
    setFocusPolicy(Qt::ClickFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    session.onChange(Session::Link, this, [this] { refresh(); });
    onChangeWhileShown(session, Session::Selection, *this, [this] { refreshClients(); });
    m_linkDelay.setSingleShot(true);
    m_linkDelay.setInterval(600);
    connect(&m_linkDelay, &QTimer::timeout, this, &LivePanel::showLink);
    onChangeWhileShown(session, Session::Growth, *this, [this] {
        if (!m_linkDelay.isActive())
            m_linkDelay.start();
    });
    setAccessibleName("Live controls");
    refresh();
}

void LivePanel::addCommandFor(QWidget* control, const QString& title)
{
    control->setAccessibleName(title);
    if (!qobject_cast<QLineEdit*>(control) && !qobject_cast<QPushButton*>(control))
        keepSpaceKey(*control);
    addCommand(*this, control->objectName() + "Command", title, [this, control] {
        ensureWidgetVisible(control);
        if (auto* pressed = qobject_cast<QAbstractButton*>(control))
            pressed->click();
        else
            control->setFocus(Qt::TabFocusReason);
    });
}

void LivePanel::act(const char* action, Values keys)
{
    m_session.send({.command = Control::Command::Action, .action = keys.add("action", action)});
}

void LivePanel::togglePause()
{
    if (!canControl(m_session))
        return;
    m_playback.toEnd();
    m_session.send({m_session.source().link == LinkState::Paused ? Control::Command::Resume : Control::Command::Pause});
}

void LivePanel::addTransport(QVBoxLayout& layout, const QList<QAction*>& extras)
{
    m_pause = panelButton("Pause simulation", "livePause", "simulation", [this] { togglePause(); });
    m_pause->setToolTip("Stops the game itself, for everyone who is attached (P). Space stops only your playhead.");
    QPushButton* step = panelButton("Step", "liveStep", "", [this] {
        m_playback.toEnd();
        m_session.send({Control::Command::Step, 1});
    });
    step->setToolTip("Simulate one tick. While paused, → does the same, and Shift+→ simulates one second.");
    m_speed = comboBox("liveSpeed", {"1/16×", "1/8×", "1/4×", "1/2×", "1×", "2×", "4×", "8×", "16×"});
    m_speed->setToolTip("Speed of the simulation");
    connect(m_speed, &QComboBox::activated, this,
            [this](int index) { m_session.send({Control::Command::Speed, std::exp2(index - normalSpeedIndex)}); });
    addCommandFor(step, "Step the simulation by one tick");
    addCommandFor(m_speed, "Set the speed of the simulation");
    addRow(layout, {m_pause, step, m_speed});
    auto* row = new QHBoxLayout;
    for (QAction* action : extras) {
        QPushButton* extra =
            panelButton(action->iconText(), action->objectName() + "Button", "", [action] { action->trigger(); });
        extra->setEnabled(action->isEnabled());
        connect(action, &QAction::enabledChanged, extra, &QWidget::setEnabled);
        row->addWidget(extra);
    }
    layout.addLayout(row);
}

void LivePanel::addNetwork(QVBoxLayout& layout)
{
    m_client = comboBox("liveClient");
    m_latency = spinBox("liveLatency", 0, 5000, " ms");
    m_latency->setSingleStep(20);
    m_latency->setToolTip("One-way latency");
    m_loss = spinBox("liveLoss", 0, 90, " % loss");
    m_loss->setSingleStep(5);
    connect(m_client, &QComboBox::activated, this, &LivePanel::showLink);
    const auto change = [this](const char* key, Value value) {
        Values keys = Values().add(key, std::move(value));
        if (m_client->currentIndex() > 0)
            keys.add("client", m_client->currentText().toStdString());
        act("link", keys);
        m_linkDelay.start();
    };
    connect(m_latency, &QSpinBox::valueChanged, this, [change](int milliseconds) {
        if (milliseconds >= 0)
            change("latency_ms", std::int64_t{milliseconds});
    });
    connect(m_loss, &QSpinBox::valueChanged, this, [change](int percent) {
        if (percent >= 0)
            change("loss", percent / 100.0);
    });
    addCommandFor(m_client, "Choose the client whose link is changed");
    addCommandFor(m_latency, "Set the latency");
    addCommandFor(m_loss, "Set the packet loss");
    layout.addWidget(plainLabel("Network", "heading"));
    addRow(layout, {m_client, m_latency, m_loss});
    QPushButton* join = panelButton("Add a late joiner", "liveJoin", "", [this] {
        int number = 1;
        while (m_session.recording().findMachine(fmt::format("c{}", number)))
            ++number;
        Values keys = Values()
                          .add("latency_ms", std::max(0, m_latency->value()))
                          .add("loss", std::max(0, m_loss->value()) / 100.0);
        act("join", keys.add("client", fmt::format("c{}", number)));
    });
    addCommandFor(join, join->text());
    layout.addWidget(join);
}

void LivePanel::addAiming(QVBoxLayout& layout)
{
    m_tool = comboBox("liveTool", {"A click selects"});
    for (const ClickTool& tool : liveControls().tools)
        m_tool->addItem(tool.title);
    connect(m_tool, &QComboBox::currentIndexChanged, this, [this](int tool) { emit aimingChanged(tool > 0); });
    layout.addWidget(plainLabel("Manual control", "heading"));
    layout.addWidget(wrappedLabel(liveControls().hint));
    addCommandFor(m_tool, "Choose what a click in the viewport does");
    layout.addWidget(m_tool);
}

void LivePanel::aimAt(Vec3 from, Vec3 point, EntityId entity)
{
    if (m_tool->currentIndex() < 1)
        return;
    m_playback.toEnd();
    const ClickTool& tool = liveControls().tools[m_tool->currentIndex() - 1];
    m_session.send({.command = Control::Command::Action,
                    .action = tool.action(from, point, m_session.recording().entityName(entity))});
}

void LivePanel::addBreakpoints(QVBoxLayout& layout)
{
    const auto add = [&](Breakpoint& breakpoint, const char* heading, const char* name, const char* confirmation) {
        auto* condition = new ExpressionEdit(m_session, name);
        QLabel* outcome = wrappedLabel({});
        outcome->setObjectName(condition->objectName() + "Outcome");
        outcome->hide();
        addCommandFor(condition, heading + QString(" a condition becomes true"));
        connect(condition, &QLineEdit::editingFinished, this, [&breakpoint, condition, outcome, confirmation] {
            if (!condition->isModified())
                return;
            condition->setModified(false);
            outcome->setVisible(!condition->text().trimmed().isEmpty());
            try {
                breakpoint.setCondition(condition->text().trimmed().isEmpty() ? "" : condition->text().toStdString());
                outcome->setText(confirmation);
                setMistaken(*outcome, false);
                leaveField(*condition);
            } catch (const analysis::ExpressionError& error) {
                outcome->setText(qs(error.what()));
                setMistaken(*outcome, true);
                condition->pointAt(error);
            }
        });
        layout.addWidget(plainLabel(heading, "heading"));
        layout.addWidget(condition);
        layout.addWidget(outcome);
    };
    add(m_pauses, "Pause when", "pauseCondition", "Pauses when this becomes true.");
    auto* findings = new QCheckBox("A finding appears");
    findings->setObjectName("pauseOnFinding");
    findings->setFocusPolicy(Qt::TabFocus);
    connect(findings, &QCheckBox::toggled, &m_pauses, &Breakpoint::setPausesOnFindings);
    addCommandFor(findings, "Pause when a finding appears");
    layout.addWidget(findings);
    add(m_bookmarks, "Bookmark when", "bookmarkCondition", "Adds a bookmark each time this becomes true.");
}

void LivePanel::refresh()
{
    const bool running = canControl(m_session);
    m_anyAction->setVisible(m_session.takesControl());
    m_note->setText(whyUncontrolled(m_session));
    m_note->setVisible(!running);
    m_controls->setVisible(m_session.takesControl());
    m_whenLive->setVisible(m_session.source().link.has_value());
    for (QWidget* widget : std::initializer_list<QWidget*>{m_whileRunning, m_anyAction, m_pause, m_speed,
                                                           findChild<QWidget*>("liveStep")})
        widget->setEnabled(running);
    for (QAction* command : actions()) {
        const auto* control = findChild<QWidget*>(command->objectName().remove("Command"));
        command->setEnabled(m_session.source().link && control && control->isEnabled());
    }
    if (!running)
        m_tool->setCurrentIndex(0);
    m_pause->setText(m_session.source().link == LinkState::Paused ? "Resume simulation" : "Pause simulation");
    m_speed->setCurrentIndex(
        m_session.source().speed > 0
            ? static_cast<int>(std::clamp(std::round(std::log2(m_session.source().speed)) + normalSpeedIndex, 0.0, 8.0))
            : normalSpeedIndex);
}

void LivePanel::refreshClients()
{
    QStringList names{"All clients"};
    for (const MachineId id : m_session.recording().machineOrder()) {
        const MachineInfo& machine = m_session.recording().machines()[id];
        if (machine.role == Role::Client)
            names.append(qs(machine.name));
    }
    offerChoices(*m_client, names);
    showLink();
}

void LivePanel::showLink()
{
    const Recording& recording = m_session.recording();
    std::set<int> latencies;
    std::set<int> losses;
    for (int index = 1; index < m_client->count(); ++index) {
        const auto client = recording.findMachine(m_client->itemText(index).toStdString());
        if (!client || (m_client->currentIndex() > 0 && m_client->currentIndex() != index))
            continue;
        const Tick newest = recording.machines()[*client].ticks().last;
        const auto add = [&](std::set<int>& values, FieldId field, double scale) {
            const auto value = recording.valueAt({*client, noEntity, field}, newest);
            if (const double number = value ? scale * analysis::numberOf(*value) : NAN; std::isfinite(number))
                values.insert(qRound(std::clamp(number, 0.0, 1e6)));
        };
        add(latencies, fields::link::latency.id, 1);
        add(losses, fields::link::loss.id, 100);
    }
    showCommonValue(*m_latency, latencies);
    showCommonValue(*m_loss, losses);
}

} // namespace walkerscope::ui
