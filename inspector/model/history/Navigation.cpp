#include "inspector/model/history/Navigation.h"

namespace walkerscope::ui {

Navigation::Navigation(Session& session) : m_session(session)
{
    connect(&session, &Session::aboutToSeek, this, &Navigation::leave);
    connect(&session, &Session::edited, this, [this](const ViewState& before) {
        if (before.entity != m_session.view().entity || before.machine != m_session.view().machine)
            leave();
    });
    connect(&session, &Session::changed, this, [this](int aspects) {
        if ((aspects & Session::NewRecording) != 0) {
            m_behind.clear();
            m_ahead.clear();
            m_isLeaving = false;
            emit changed();
        }
        if (!m_isLeaving && (aspects & (Session::Playhead | Session::Selection)) != 0)
            m_here = present();
    });
}

Navigation::Place Navigation::present() const
{
    const ViewState& view = m_session.view();
    return {view.playhead, m_session.entity(), m_session.machine(), view.mode, view.beside};
}

void Navigation::leave()
{
    if (!m_isRetracing && !std::exchange(m_isLeaving, true))
        QMetaObject::invokeMethod(this, &Navigation::arrive, Qt::QueuedConnection);
}

void Navigation::arrive()
{
    constexpr std::size_t mostPlaces = 200;
    if (!std::exchange(m_isLeaving, false) || m_here == present() || m_here.machine < 0)
        return;
    if (m_behind.size() == mostPlaces)
        m_behind.erase(m_behind.begin());
    m_behind.push_back(std::exchange(m_here, present()));
    m_ahead.clear();
    emit changed();
}

void Navigation::go(std::vector<Place>& from, std::vector<Place>& to)
{
    arrive();
    if (from.empty())
        return;
    const Place place = from.back();
    from.pop_back();
    to.push_back(present());
    m_isRetracing = true;
    m_session.edit(Session::Selection | Session::Picture, [&](ViewState& view) {
        view.entity = m_session.recording().entityName(place.entity);
        view.machine = m_session.recording().machines()[place.machine].name;
        view.mode = place.mode;
        view.beside = place.beside;
    });
    m_session.seek(place.tick);
    m_isRetracing = false;
    emit changed();
}

} // namespace walkerscope::ui
