#include "inspector/views/panels/ActionForm.h"

#include "inspector/views/KindViews.h"
#include "inspector/views/controls/PanelControls.h"
#include "inspector/views/controls/Style.h"
#include "protocol/base/Text.h"
#include "protocol/model/RunTraits.h"

#include <QLineEdit>
#include <QRegularExpression>

namespace walkerscope::ui {
namespace {

bool isOneOf(std::string_view key, std::initializer_list<std::string_view> keys)
{
    return std::ranges::count(keys, key) > 0;
}

/// Adds typed text as a value of the matching type. Names always stay text. An invalid number is sent as text, which
/// the simulation rejects.
void addTyped(Values& values, const std::string& key, const QString& typed)
{
    const std::string text = typed.toStdString();
    std::vector<float> parts;
    for (const QString& part : typed.split(QRegularExpression("[\\s,\\[\\]]+"), Qt::SkipEmptyParts))
        parts.push_back(parseNumber<float>(part.toStdString()).value_or(NAN));
    if (isOneOf(key, {"walker", "client", "target", "attacker", "entity", "on", "to", "args"}) ||
        std::ranges::count(KindViewTable::ofDefaultKind().controls.textKeys, key) > 0)
        values.add(key, text);
    else if (parts.size() == 3)
        values.add(key, Vec3{parts[0], parts[1], parts[2]});
    else if (const auto integer = parseNumber<std::int64_t>(text))
        values.add(key, *integer);
    else if (const auto real = parseNumber<double>(text))
        values.add(key, *real);
    else
        values.add(key, text == "true" || text == "false" ? Value(text == "true") : Value(text));
}

} // namespace

ActionForm::ActionForm(Session& session, std::vector<ActionInfo> actions)
    : m_session(session), m_actions(std::move(actions)), m_verb(new QComboBox), m_form(new QFormLayout(this))
{
    m_verb->setObjectName("actionVerb");
    m_verb->setFocusPolicy(Qt::TabFocus);
    m_verb->setAccessibleName("Action");
    keepSpaceKey(*m_verb);
    m_verb->setMaxVisibleItems(24);
    listVerbs();
    session.onChange(Session::NewRecording, this, [this] { listVerbs(); });
    auto* head = new QHBoxLayout;
    head->addWidget(m_verb, 1);
    head->addWidget(panelButton("Send", "sendAction", "", [this] { send(); }));
    m_form->setContentsMargins({});
    m_form->setVerticalSpacing(4);
    m_form->addRow(head);
    connect(m_verb, &QComboBox::currentIndexChanged, this, &ActionForm::rebuild);
    session.onChange(Session::Selection, this, [this] {
        for (const auto& [key, box] : m_keys) {
            if (isOneOf(key, {"walker", "client", "target", "attacker"})) {
                const QString typed = box->currentText();
                box->clear();
                box->addItems(suggestionsFor(key));
                box->setEditText(key == "walker" ? box->itemText(0) : typed);
            }
        }
    });
}

void ActionForm::listVerbs()
{
    const bool runsScripts = traitsOf(m_session.header()).hasSource;
    if (m_verb->count() > 0 && m_actions[m_verb->itemData(0).toUInt()].isForScripts == runsScripts)
        return;
    m_verb->clear();
    for (unsigned index = 0; index < m_actions.size(); ++index) {
        if (m_actions[index].isForScripts == runsScripts)
            m_verb->addItem(qs(m_actions[index].name), index);
    }
}

void ActionForm::showEvent(QShowEvent*)
{
    if (m_keys.empty())
        rebuild();
}

QStringList ActionForm::suggestionsFor(const std::string& key) const
{
    const Recording& recording = m_session.recording();
    const KindControls& controls = KindViewTable::ofDefaultKind().controls;
    QStringList names = controls.suggestionsFor ? controls.suggestionsFor(m_session.header(), key) : QStringList();
    for (const EntityInfo& entity : recording.entities()) {
        if (key == "entity" || (entity.kind.empty() && isOneOf(key, {"walker", "target"})))
            names.insert((entity.id == m_session.entity()) == (key != "target") ? 0 : names.size(), qs(entity.name));
    }
    for (const MachineId id : recording.machineOrder()) {
        const MachineInfo& machine = recording.machines()[id];
        if (isOneOf(key, {"on", "to"}) || (isOneOf(key, {"client", "attacker"}) && machine.role == Role::Client))
            names.append(qs(machine.name));
    }
    return names;
}

void ActionForm::rebuild()
{
    m_keys.clear();
    while (m_form->rowCount() > 1)
        m_form->removeRow(1);
    const ActionInfo& action = m_actions[m_verb->currentData().toUInt()];
    for (const auto* keys : {&action.required, &action.optional}) {
        for (const std::string& key : *keys) {
            QComboBox* box = comboBox(qs("action " + key));
            box->setAccessibleName(qs(key));
            box->setEditable(true);
            box->setInsertPolicy(QComboBox::NoInsert);
            box->setFocusPolicy(Qt::StrongFocus);
            box->addItems(suggestionsFor(key));
            if (keys == &action.optional) {
                box->setEditText({});
                box->lineEdit()->setPlaceholderText("optional");
            }
            m_form->addRow(plainLabel(qs(key), "muted"), box);
            m_keys.emplace_back(key, box);
        }
    }
}

void ActionForm::send()
{
    Values values = Values().add("action", m_verb->currentText().toStdString());
    for (const auto& [key, box] : m_keys) {
        leaveField(*box);
        if (const QString typed = box->currentText().trimmed(); !typed.isEmpty())
            addTyped(values, key, typed);
    }
    m_session.send({.command = Control::Command::Action, .action = std::move(values)});
}

} // namespace walkerscope::ui
