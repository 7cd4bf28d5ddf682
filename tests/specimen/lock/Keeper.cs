namespace Canal {
    /// <summary>Works the lock.</summary>
    public abstract class Keeper {
        /// <summary>Writes the log.</summary>
        /// <remarks>In ink.</remarks>
        public abstract void Save();
        /// <summary>What the keeper is called.</summary>
        public string Name { get; }
    }

    /// <summary>When the keeper works.</summary>
    public enum Shift { Early, Late }
}
