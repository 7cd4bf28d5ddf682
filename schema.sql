-- The doxydb database format. NULL means "not known", unless a column's comment says otherwise.
-- Row ids change when a site is replaced; the lasting key of a symbol is
-- (sites.name, symbols.qualified_name, symbols.kind).

PRAGMA application_id = 1685026937; -- "doxy"
PRAGMA user_version = 3;

CREATE TABLE sites (
    -- One build of one project's documentation.
    id INTEGER PRIMARY KEY,       -- Row id
    name TEXT NOT NULL UNIQUE,    -- project@release, or the project alone if it has no release
    project TEXT NOT NULL,        -- The project's name
    release TEXT NOT NULL,        -- Its version, or ''
    base_url TEXT,                -- Where the docs are published; update it to move every api.url
    doxygen_version TEXT,         -- As the site states it
    has_index INTEGER NOT NULL,   -- 1 if the search index was read
    has_pages INTEGER NOT NULL,   -- 1 if the HTML pages were read
    has_tagfile INTEGER NOT NULL, -- 1 if a tag file was read
    has_docs INTEGER NOT NULL DEFAULT 0, -- 1 if uncommented members and prose were read
    extract_all INTEGER,          -- Doxygen's EXTRACT_ALL, as the uncommented members show it
    has_listings INTEGER NOT NULL DEFAULT 0, -- 1 if the listings of its headers were read
    release_order INTEGER         -- Its place among the releases of its project, oldest first, from 0
);

CREATE TABLE scopes (
    -- What holds symbols: a namespace, class, enum, file, group or page. Scopes form a tree.
    id INTEGER PRIMARY KEY,                         -- Row id
    site_id INTEGER NOT NULL REFERENCES sites (id), -- The site
    parent_id INTEGER REFERENCES scopes (id),       -- The enclosing scope; NULL at the top
    name TEXT NOT NULL,                             -- The last part of the qualified name
    qualified_name TEXT NOT NULL,                   -- The whole name
    kind TEXT,                                      -- As symbols.kind
    symbol_id INTEGER REFERENCES symbols (id),      -- Its own symbol, if the site documents it
    ref_id INTEGER REFERENCES refs (id)             -- Its own ref, which tells namesakes apart
);
CREATE INDEX scopes_by_name ON scopes (site_id, qualified_name);
CREATE INDEX scopes_by_parent ON scopes (parent_id);
CREATE INDEX scopes_by_kind ON scopes (kind);
CREATE INDEX scopes_by_symbol ON scopes (symbol_id);

CREATE TABLE symbols (
    -- A named thing. Overloads are one symbol with several refs.
    id INTEGER PRIMARY KEY,                         -- Row id
    site_id INTEGER NOT NULL REFERENCES sites (id), -- The site
    scope_id INTEGER REFERENCES scopes (id),        -- The enclosing scope; NULL if global
    name TEXT NOT NULL,                             -- The name without its scope
    qualified_name TEXT NOT NULL,                   -- Scope and name, joined by :: in any language
    kind TEXT NOT NULL,                             -- class, function, macro...; member if not stated
    external INTEGER NOT NULL                       -- 1 if only another project documents it
);
CREATE UNIQUE INDEX symbols_by_key ON symbols (site_id, qualified_name, kind);
CREATE INDEX symbols_by_name ON symbols (name, length(qualified_name));
CREATE INDEX symbols_by_scope ON symbols (scope_id, kind);
CREATE INDEX symbols_by_kind ON symbols (kind, site_id);

CREATE TABLE refs (
    -- One link from a symbol into the docs: an overload, or a second place of declaration.
    id INTEGER PRIMARY KEY,                             -- Row id
    symbol_id INTEGER NOT NULL REFERENCES symbols (id), -- The symbol
    file_id INTEGER REFERENCES scopes (id),  -- The file of a class, a global member or a macro
    topic_id INTEGER REFERENCES scopes (id), -- The group that it belongs to
    has_details INTEGER NOT NULL, -- 1 if a page or tag file describes it; NULL may then mean "none"
    signature TEXT,            -- The argument list and what follows it: (int n) const
    type TEXT,                 -- The return, variable or aliased type
    brief TEXT,                -- The one-line description, as plain text
    template TEXT,             -- The template header: template<class T>
    access TEXT,               -- public, protected, private or package, for a class's member
    is_static INTEGER,         -- 1 or 0, for a function, variable, property or event
    is_virtual INTEGER,        -- 1 if the docs mark a function virtual or overriding, else 0
    deprecated INTEGER,        -- 1 if the docs mark it deprecated, else 0
    value TEXT,                -- The value of a macro, enum value or variable, as written
    path TEXT NOT NULL,        -- The link from the site's root; an external link as written
    external INTEGER NOT NULL, -- 1 for a link to another project's docs
    link_type TEXT NOT NULL,   -- relative, absolute, unplaced (no known home) or unusable
    href TEXT,                 -- The percent-encoded link; NULL if the same as path
    documented INTEGER,        -- 1 if it has a comment of any sort, else 0
    first_sentence TEXT,       -- How its docs begin, as plain text; NULL if it has a brief with no TeX
    header TEXT,               -- What to include, without <> or quotes
    specifiers TEXT,           -- Sorted words, such as: constexpr explicit
    position INTEGER,          -- Its place among its siblings: fields, virtuals or enum values
    source_file TEXT,          -- The file of its definition, or else of its declaration
    source_line INTEGER,       -- The line in that file, from 1
    bit_width TEXT,            -- The width of a bit field, as written
    underlying_type TEXT,      -- The type that an enum states for its values
    from_listing INTEGER NOT NULL DEFAULT 0, -- 1 if only a listing declares it
    page_order INTEGER         -- Its place among the members and sections of its page, from 1
);
CREATE INDEX refs_by_symbol ON refs (symbol_id);
CREATE INDEX refs_by_file ON refs (file_id) WHERE file_id IS NOT NULL;
CREATE INDEX refs_by_topic ON refs (topic_id) WHERE topic_id IS NOT NULL;

CREATE TABLE docs (
    -- The prose of a ref, as Markdown. Links and images are relative to the site's root.
    ref_id INTEGER PRIMARY KEY REFERENCES refs (id), -- The ref
    text TEXT,       -- The comment, less the brief, the parameters and the three parts below
    returns TEXT,    -- What it returns
    since TEXT,      -- Since when it exists
    deprecation TEXT, -- Why it is deprecated, and what to use instead
    member_groups TEXT -- The comments of its member groups, each under its title and its members
);

CREATE TABLE params (
    -- A parameter of a function or macro.
    ref_id INTEGER NOT NULL REFERENCES refs (id), -- The overload
    position INTEGER NOT NULL, -- Its place in the list, from 0
    name TEXT,                 -- Its name; NULL if it has none
    type TEXT,                 -- Its type, as written
    default_value TEXT,        -- Its default value, as written
    direction TEXT,            -- in, out or inout, where the comment says
    description TEXT,          -- What the comment says of it, as Markdown
    PRIMARY KEY (ref_id, position)
) WITHOUT ROWID;

CREATE TABLE links (
    -- A symbol that a declaration or its prose links to.
    ref_id INTEGER NOT NULL REFERENCES refs (id),       -- The ref that has the link
    symbol_id INTEGER NOT NULL REFERENCES symbols (id), -- The symbol that it leads to
    role TEXT NOT NULL,        -- parameter, type (returned, held or aliased), text, example or overrider
    PRIMARY KEY (ref_id, symbol_id, role)
) WITHOUT ROWID;
CREATE INDEX links_by_symbol ON links (symbol_id, role);

CREATE TABLE includes (
    -- An #include line of a file.
    ref_id INTEGER NOT NULL REFERENCES refs (id), -- The file
    name TEXT NOT NULL,                           -- What it includes, without <> or quotes
    PRIMARY KEY (ref_id, name)
) WITHOUT ROWID;

CREATE TABLE bases (
    -- A direct base class.
    id INTEGER PRIMARY KEY,                             -- Row id
    symbol_id INTEGER NOT NULL REFERENCES symbols (id), -- The derived class
    base_name TEXT NOT NULL,                            -- The base, with its template arguments
    base_id INTEGER REFERENCES symbols (id),            -- The base; NULL if the site lacks it
    access TEXT,                                        -- public, protected or private
    is_virtual INTEGER                                  -- 1 for a virtual base, else 0
);
CREATE INDEX bases_by_symbol ON bases (symbol_id);
CREATE INDEX bases_by_base ON bases (base_id);

CREATE TABLE listings (
    -- A header, as the site publishes it.
    id INTEGER PRIMARY KEY,                         -- Row id
    site_id INTEGER NOT NULL REFERENCES sites (id), -- The site
    file TEXT NOT NULL,     -- Its path, as the site's list of files has it
    text TEXT NOT NULL,     -- Its lines where they were; as a rule, less its doc comments
    path TEXT NOT NULL,     -- The link to it, from the site's root
    header TEXT NOT NULL,   -- What to include, without <> or quotes
    includes TEXT NOT NULL, -- What it includes under any condition, as a JSON list
    unparsed TEXT           -- The code that could not be parsed; NULL if there is none
);
CREATE INDEX listings_by_site ON listings (site_id, file);

CREATE TABLE listing_declarations (
    -- All that a listing declares, API or not, for the gate to judge by. Not for outside use.
    id INTEGER PRIMARY KEY,                                 -- Row id, in the order of the header
    listing_id INTEGER NOT NULL REFERENCES listings (id),   -- The header
    parent_id INTEGER REFERENCES listing_declarations (id), -- The declaration that holds it
    ref_id INTEGER REFERENCES refs (id),                    -- Its ref, if it has one
    -- api; private; internal, by its name or place; hidden, by its authors; unsure, where they
    -- may have hidden it; misread, for a ref that the header belies; swallowed, for a word that
    -- Doxygen may have joined to a comment
    visibility TEXT NOT NULL,     -- What it is to the gate
    kind TEXT NOT NULL,           -- As symbols.kind; also using, and incomplete for `class A;`
    name TEXT NOT NULL,           -- As symbols.name
    qualified_name TEXT NOT NULL, -- As symbols.qualified_name
    line INTEGER NOT NULL,        -- The line of its name
    is_unnamed INTEGER NOT NULL,  -- 1 for an unnamed struct, which has the name of its variable
    is_tagless INTEGER NOT NULL,  -- 1 for a struct or an enum that has only the name of its typedef
    has_unnamed_type INTEGER NOT NULL, -- 1 for a variable of an unnamed struct or enum
    is_mended INTEGER NOT NULL,   -- 1 if Doxygen misread it, and its ref was corrected
    bases TEXT,                   -- The name, access and virtuality of each base, as JSON
    signature TEXT,               -- As refs.signature, with macros expanded
    type TEXT,                    -- As refs.type, with macros expanded
    template TEXT,                -- As refs.template
    access TEXT,                  -- As refs.access
    is_static INTEGER,            -- As refs.is_static
    is_virtual INTEGER,           -- As refs.is_virtual
    deprecated INTEGER,           -- 1 if an attribute marks it deprecated
    deprecation TEXT,             -- What that attribute says
    value TEXT,                   -- As refs.value; what a using or a namespace alias names
    specifiers TEXT,              -- As refs.specifiers
    position INTEGER,             -- Its place among the values of its enum
    bit_width TEXT,               -- As refs.bit_width
    underlying_type TEXT,         -- As refs.underlying_type
    alignment TEXT                -- What alignas or an attribute asks for, as written
);
CREATE INDEX listing_declarations_by_listing ON listing_declarations (listing_id);
CREATE INDEX listing_declarations_by_name ON listing_declarations (qualified_name);

CREATE TABLE problems (
    -- Something that was skipped, repaired or missing when a site was read.
    id INTEGER PRIMARY KEY,                         -- Row id
    site_id INTEGER NOT NULL REFERENCES sites (id), -- The site
    file TEXT,                                      -- The file, from the site's root
    line INTEGER,                                   -- The line in it, from 1
    code TEXT NOT NULL,                             -- A stable name for this sort of problem
    severity TEXT NOT NULL CHECK (severity IN ('error', 'warning')), -- error where rows were lost
    message TEXT NOT NULL                           -- What happened
);
CREATE INDEX problems_by_site ON problems (site_id, severity);

CREATE VIEW api AS
    -- One row per ref, with its symbol, scope and site. Most questions need nothing else.
SELECT
    sites.project AS project,                 -- The site's project
    sites.release AS release,                 -- The site's release
    symbols.id AS symbol_id,                  -- The symbol
    symbols.qualified_name AS qualified_name, -- Scope and name, joined by :: in any language
    symbols.name AS name,                     -- The name without its scope
    symbols.kind AS kind,                     -- class, function, macro...; member if not stated
    scope.qualified_name AS scope,            -- The enclosing scope; NULL if global
    file.qualified_name AS file,              -- The file of a class, a global member or a macro
    topic.qualified_name AS topic,            -- The group that it belongs to
    refs.signature AS signature,              -- The argument list and what follows it
    refs.type AS type,                        -- The return, variable or aliased type
    refs.brief AS brief,                      -- The one-line description
    refs.template AS template,                -- The template header
    refs.access AS access,                    -- public, protected, private or package
    refs.is_static AS is_static,              -- 1 or 0
    refs.is_virtual AS is_virtual,            -- 1 or 0
    refs.deprecated AS deprecated,            -- 1 or 0
    refs.value AS value,                      -- The value of a macro, enum value or variable
    refs.path AS path,                        -- The link from the site's root
    CASE
        WHEN refs.link_type = 'unusable' THEN NULL
        WHEN refs.link_type = 'absolute' THEN coalesce(refs.href, refs.path)
        WHEN coalesce(sites.base_url, '') = '' THEN refs.path
        WHEN refs.link_type = 'relative'
            THEN rtrim(sites.base_url, '/') || '/' || coalesce(refs.href, refs.path)
    END AS url,                               -- The absolute link if the base URL is known, else path
    refs.external AS external,                -- 1 for a link to another project's docs
    sites.name AS site,                       -- project@release
    refs.id AS ref_id,                        -- The ref
    refs.has_details AS has_details,          -- 1 if a page or a tag file describes it
    refs.documented AS documented,            -- 1 if it has a comment of any sort, else 0
    coalesce(
        refs.first_sentence, refs.brief
    ) AS summary,                             -- The brief, or else the first sentence of its docs
    refs.header AS header,                    -- What to include, without <> or quotes
    refs.specifiers AS specifiers,            -- Sorted words, such as: constexpr explicit
    refs.position AS position,                -- Its place among fields, virtuals or enum values
    refs.source_file AS source_file,          -- The file of its definition or declaration
    refs.source_line AS source_line,          -- The line in that file, from 1
    refs.bit_width AS bit_width,              -- The width of a bit field
    refs.underlying_type AS underlying_type,  -- The type that an enum states for its values
    refs.from_listing AS from_listing         -- 1 if only a listing declares it
FROM refs
JOIN symbols ON symbols.id = refs.symbol_id
JOIN sites ON sites.id = symbols.site_id
LEFT JOIN scopes AS scope ON scope.id = symbols.scope_id
LEFT JOIN scopes AS file ON file.id = refs.file_id
LEFT JOIN scopes AS topic ON topic.id = refs.topic_id;

CREATE VIEW parameters AS
    -- One row per parameter, with the name of its function or macro.
SELECT
    api.site AS site,                      -- project@release
    api.qualified_name AS qualified_name,  -- The function or macro
    api.signature AS signature,            -- The argument list of this overload
    params.ref_id AS ref_id,               -- The overload
    params.position AS position,           -- Its place in the list, from 0
    params.name AS name,                   -- Its name; NULL if it has none
    params.type AS type,                   -- Its type, as written
    params.default_value AS default_value, -- Its default value, as written
    params.direction AS direction,         -- in, out or inout, where the comment says
    params.description AS description      -- What the comment says of it, as Markdown
FROM params
JOIN api USING (ref_id);

CREATE VIEW prose AS
    -- All that is said of a ref: its brief, its text, its parameters and what it returns.
SELECT
    api.ref_id AS rowid,                  -- The ref
    api.site AS site,                     -- project@release
    api.qualified_name AS qualified_name, -- Scope and name, joined by :: in any language
    api.kind AS kind,                     -- class, function, page...
    api.url AS url,                       -- As api.url
    substr(
        -- A brief is plain text, whose marks are escaped unless that would spoil a formula.
        coalesce(char(10, 10) || iif(brief GLOB '*$*$*', brief, replace(replace(replace(replace(
            replace(replace(brief, '\', '\\'), '*', '\*'), '`', '\`'), '[', '\['), '<', '\<'),
            '__', '\_\_')), '')
        || coalesce(char(10, 10) || docs.text, '')
        || coalesce(char(10, 10) || member_groups, '')
        || coalesce((
            SELECT group_concat(
                char(10, 10) || coalesce('`' || name || '`:', '') || iif(
                    description GLOB '[-*>|#`$0-9]*' AND instr(description, char(10)),
                    char(10, 10), ' '
                ) || description, ''
            )
            FROM params WHERE ref_id = api.ref_id
        ), '')
        || coalesce(char(10, 10) || '**Returns**' || char(10, 10) || returns, '')
        || coalesce(char(10, 10) || '**Since**' || char(10, 10) || since, '')
        || coalesce(char(10, 10) || '**Deprecated**' || char(10, 10) || deprecation, ''),
        3
    ) AS text                             -- All of it, as Markdown
FROM api
LEFT JOIN docs USING (ref_id)
WHERE coalesce(brief, docs.text, member_groups, returns, since, deprecation) NOT NULL
    OR EXISTS (SELECT 1 FROM params WHERE ref_id = api.ref_id AND description NOT NULL);

CREATE VIEW absences AS
    -- A name of one site that another lacks, though it was read well enough to show it.
SELECT
    here.name AS site,                        -- The site that has it
    symbols.qualified_name AS qualified_name, -- Scope and name, joined by :: in any language
    symbols.kind AS kind,                     -- class, function, macro...
    there.name AS missing_from                -- The site that lacks it
FROM sites AS here
JOIN sites AS there ON there.id != here.id
CROSS JOIN symbols ON symbols.site_id = here.id
WHERE symbols.kind NOT IN ('file', 'group', 'page', 'section', 'example') AND NOT symbols.external
    AND NOT EXISTS (
        SELECT 1 FROM symbols AS twin
        WHERE twin.site_id = there.id AND twin.qualified_name = symbols.qualified_name
            AND (twin.kind = symbols.kind OR 'member' IN (twin.kind, symbols.kind))
    )
    AND NOT EXISTS ( -- its headers declare it, though its authors hide it
        SELECT 1 FROM listing_declarations AS twin CROSS JOIN listings ON listings.id = listing_id
        WHERE listings.site_id = there.id AND twin.qualified_name = symbols.qualified_name
            AND twin.kind != 'incomplete' AND visibility NOT IN ('api', 'private')
    )
    AND EXISTS (
        SELECT 1 FROM refs
        WHERE symbol_id = symbols.id AND CASE
            WHEN from_listing THEN there.has_listings AND NOT EXISTS (
                SELECT 1 FROM listings
                WHERE site_id = there.id AND header = refs.header AND instr(unparsed, symbols.name)
            )
            WHEN documented OR (here.has_listings AND there.has_listings) THEN 1
            ELSE there.has_docs >= here.has_docs
                AND (here.extract_all, there.extract_all) IS NOT (1, 0)
        END AND NOT EXISTS (
            SELECT 1 FROM problems
            WHERE site_id = there.id AND iif(
                code GLOB '*-page',
                -- Its page or its class's is lost, or a list that may have led to it.
                coalesce(instr(replace(refs.path, '-members.', '.') || '#', file || '#') = 1, 1)
                    OR substr(file, 1, instr(file, '.') - 1) IN (
                        'annotated', 'concepts', 'files', 'interfaces', 'modules', 'namespaces',
                        'topics'
                    ),
                severity = 'error' AND NOT there.has_pages
            )
        )
    );

CREATE VIEW lifetimes AS
    -- One row per name of a project, with the releases that added, deprecated and removed it.
SELECT
    newest.project AS project,             -- The project's name
    own.qualified_name AS qualified_name,  -- Scope and name, joined by :: in any language
    own.kind AS kind,                      -- class, function, macro...
    (
        SELECT (
            SELECT oldest.release FROM sites AS earlier CROSS JOIN absences
            WHERE earlier.project = oldest.project
                AND earlier.release_order = oldest.release_order - 1
                AND (site, qualified_name, kind, missing_from)
                    = (oldest.name, own.qualified_name, own.kind, earlier.name)
        )
        FROM sites AS oldest CROSS JOIN symbols ON site_id = oldest.id
        WHERE (project, qualified_name, kind) = (newest.project, own.qualified_name, own.kind)
            AND NOT external
        ORDER BY release_order LIMIT 1
    ) AS added_in,                         -- NULL if the oldest release has it, or if not known
    (
        SELECT release FROM sites CROSS JOIN symbols ON site_id = sites.id
        WHERE (project, qualified_name, kind) = (newest.project, own.qualified_name, own.kind)
            AND NOT external AND (SELECT min(deprecated) FROM refs WHERE symbol_id = symbols.id)
        ORDER BY release_order LIMIT 1
    ) AS deprecated_in,                    -- The first release that deprecates all its overloads
    (
        SELECT later.release FROM sites AS later CROSS JOIN absences
        WHERE (later.project, later.release_order) = (newest.project, newest.release_order + 1)
            AND (site, qualified_name, kind, missing_from)
                = (newest.name, own.qualified_name, own.kind, later.name)
    ) AS removed_in                        -- NULL if the newest release has it, or if not known
FROM sites AS newest
CROSS JOIN symbols AS own ON own.site_id = newest.id
WHERE own.kind NOT IN ('file', 'group', 'page', 'section', 'example') AND NOT own.external
    AND NOT EXISTS ( -- a name's row comes from the last release that has it
        SELECT 1 FROM sites CROSS JOIN symbols ON site_id = sites.id
        WHERE (project, qualified_name, kind) = (newest.project, own.qualified_name, own.kind)
            AND NOT external AND release_order > newest.release_order
    );

-- Datasette shows a search box only for content="table", spelt exactly so.
CREATE VIRTUAL TABLE symbols_fts USING fts5 (
    name, -- Matches any three or more characters of a name
    content="symbols", content_rowid="id", tokenize="trigram", columnsize=0
);

CREATE VIRTUAL TABLE refs_fts USING fts5 (
    brief, -- Matches English words by their stems
    content="refs", content_rowid="id", tokenize="porter unicode61", columnsize=0
);

CREATE VIRTUAL TABLE prose_fts USING fts5 (
    text, -- Matches English words by their stems
    content="prose", tokenize="porter unicode61", columnsize=0
);

CREATE TABLE search_names (
    -- The distinct names of all sites, prepared for doxydb's search. Not for outside use.
    id INTEGER PRIMARY KEY, -- Row id
    name TEXT NOT NULL,     -- As symbols.name
    folded TEXT NOT NULL,   -- Case-folded, without spaces
    marked TEXT NOT NULL,   -- As folded, with a capital at the start of each word
    initials TEXT NOT NULL  -- The first letter of each word
);
CREATE UNIQUE INDEX search_names_by_folded ON search_names (folded, name);
CREATE INDEX search_names_by_initials ON search_names (initials);

CREATE VIRTUAL TABLE search_names_fts USING fts5 (
    folded, -- Matches any three or more characters
    content="search_names", content_rowid="id", tokenize="trigram case_sensitive 1", columnsize=0
);

CREATE TABLE search_weights (
    -- How much each symbol is linked to, if at all, for doxydb's search. Not for outside use.
    name TEXT NOT NULL,         -- As symbols.name
    symbol_id INTEGER NOT NULL, -- The symbol
    weight INTEGER NOT NULL,    -- The number of bits in the count of other symbols that link to it
    PRIMARY KEY (name, symbol_id)
) WITHOUT ROWID;

CREATE VIRTUAL TABLE search_words USING fts5 (
    -- The words of each symbol, by its id, for doxydb's search. Not for outside use.
    name,    -- Those of its name
    scope,   -- Those of the name of its scope
    summary, -- Those of its summaries
    opening, -- The first of its other prose
    rest,    -- The rest of its prose
    takes,   -- Those in the types of its parameters
    returns, -- Those in the types that it returns
    content='', detail=column
);
CREATE VIRTUAL TABLE search_words_terms USING fts5vocab (search_words, row);
