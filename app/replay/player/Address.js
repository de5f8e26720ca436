
/** Keeps the page's place in its address, as "#tick=190&machine=c2&beside=server". */
class Address {
    /**
     * @param {ReplayData} data
     * @param {Readonly<Place>} place
     */
    constructor(data, place) {
        this.data = data;
        this.place = place;
        this.timer = 0;
    }

    /**
     * Returns what a fragment says of the place. What it lacks or gets wrong is left out.
     * @param {string} fragment
     */
    parse(fragment) {
        const keys = new URLSearchParams(fragment.slice(1));
        const tick = parseInt(keys.get('tick') || '', 10);
        const machine = this.data.machines.indexOf(keys.get('machine') || '');
        /** @type {Partial<Place>} */
        const change = {};
        if (!Number.isNaN(tick))
            change.step = Math.max(0, lastAtMost(this.data.ticks, tick));
        if (machine >= 0)
            change.machine = machine;
        if (keys.has('beside')) {
            change.beside = this.data.machines.indexOf(keys.get('beside') || '');
        } else if (machine >= 0 && machine === this.place.beside) {
            // The machine is shown already, and the comparison stays.
            delete change.machine;
        }
        return change;
    }

    /** Writes the place once it has stopped changing, since browsers limit how often a page may do that. */
    writeSoon() {
        const restMs = 150;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => {
            const {ticks, machines} = this.data;
            const {step, machine, beside} = this.place;
            const keys = new URLSearchParams({tick: String(ticks[step]), machine: machines[machine]});
            if (beside >= 0 || this.data.panes[0] >= 0)
                keys.set('beside', beside < 0 ? '' : machines[beside]);
            history.replaceState(null, '', `#${keys}`);
        }, restMs);
    }
}
