
/** Keeps the page's text at the playhead: the time, each machine's values, and the current steps of the lists. */
class Values {
    /** @param {Pack} pack */
    constructor(pack) {
        this.pack = pack;
        this.moments = elements('.moment');
        this.cells = elements('[data-cell]')
            .map(node => ({node, index: Number(node.dataset.cell), text: -1, mark: -1}));
        this.rows = elements('[data-row]').map(node => ({node, index: Number(node.dataset.row)}));
        this.lists = elements('ol').map(node => ({
            node,
            ticks: Array.from(node.children, item => Number(item.getAttribute('data-tick'))),
            /** @type {Element[]} */
            current: [],
        }));
    }

    /** @param {number} step */
    show(step) {
        const {moments, texts, ticks, values} = this.pack.data;
        this.showLists(ticks[step]);
        for (const node of this.moments)
            node.textContent = moments[step];
        const cells = this.pack.track(values.cells).at(step);
        for (const cell of this.cells) {
            const text = cells[2 * cell.index];
            const mark = cells[2 * cell.index + 1];
            if (text !== cell.text)
                cell.node.textContent = texts[text];
            if (mark !== cell.mark)
                cell.node.className = values.marks[mark];
            cell.text = text;
            cell.mark = mark;
        }
        const differing = this.pack.track(values.rows).at(step);
        for (const {node, index} of this.rows)
            node.classList.toggle('differs', differing[index] === 1);
    }

    /**
     * Marks the latest items of each list, and scrolls to them in a list that scrolls.
     * @param {number} tick
     */
    showLists(tick) {
        for (const list of this.lists) {
            const last = lastAtMost(list.ticks, tick);
            const current = Array.from(list.node.children).filter((item, at) => list.ticks[at] === list.ticks[last]);
            if (current[0] === list.current[0])
                continue;
            if (current.length > 0 && !list.node.matches(':hover'))
                list.node.scrollTop = /** @type {HTMLElement} */ (current[0]).offsetTop - list.node.clientHeight / 3;
            list.current.forEach(item => item.classList.remove('current'));
            current.forEach(item => item.classList.add('current'));
            list.current = current;
        }
    }
}
