
/** A table of integers that changes from step to step. Track.cpp encodes it. */
class Track {
    /**
     * @param {Uint8Array} bytes
     * @param {number} offset
     */
    constructor(bytes, offset) {
        this.bytes = bytes;
        this.offset = offset;
        this.columns = this.readVarint();
        const count = this.readVarint();
        /** The step from which each table holds. */
        this.steps = new Int32Array(count);
        /** Where each table begins in `cells`, and where the last one ends. */
        this.begins = new Int32Array(count + 1);
        for (let table = 0, step = 0; table < count; ++table) {
            step += this.readVarint();
            this.steps[table] = step;
            this.begins[table + 1] = this.begins[table] + this.readVarint() * this.columns;
        }
        this.cells = new Int32Array(this.begins[count]);
        for (let column = 0; column < this.columns; ++column)
            this.readColumn(column);
    }

    /**
     * Returns the cells that hold at the step, row by row.
     * @param {number} step
     */
    at(step) {
        const table = lastAtMost(this.steps, step);
        return table < 0 ? new Int32Array() : this.cells.subarray(this.begins[table], this.begins[table + 1]);
    }

    readVarint() {
        let number = 0;
        for (let weight = 1; ; weight *= 128) {
            const byte = this.bytes[this.offset++];
            number += (byte & 127) * weight;
            if (!(byte & 128))
                return number;
        }
    }

    /** @param {number} column */
    readColumn(column) {
        const continues = 1;
        const rowAbove = 2;
        const {cells, begins, columns} = this;
        const guess = this.readVarint();
        let zeros = 0;
        for (let table = 0; table < this.steps.length; ++table) {
            const now = begins[table];
            const size = begins[table + 1] - now;
            const last = table >= 1 && guess !== rowAbove ? begins[table - 1] : now;
            const older = table >= 2 && guess === continues ? begins[table - 2] : last;
            for (let at = column; at < size; at += columns) {
                let value = 0;
                if (at < now - last)
                    value = at < last - older ? 2 * cells[last + at] - cells[older + at] : cells[last + at];
                else if (at >= columns)
                    value = cells[now + at - columns];
                if (zeros > 0) {
                    --zeros;
                } else {
                    const code = this.readVarint();
                    if (code === 0)
                        zeros = this.readVarint() - 1;
                    value += code & 1 ? -(code + 1) / 2 : code / 2;
                }
                cells[now + at] = value;
            }
        }
    }
}
