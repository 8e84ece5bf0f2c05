-- Uploaded pictures. Each has the number and the member of the row of words that holds its name.
CREATE TABLE pictures (
    campaign BIGINT NOT NULL,
    number BIGINT NOT NULL,
    member BIGINT NOT NULL,
    -- Made from the hash of its bytes, so any row with this name has the same picture.
    name TEXT NOT NULL,
    -- What the campaign's scenario calls it, or ''.
    label TEXT NOT NULL,
    -- In base64.
    body TEXT NOT NULL,
    PRIMARY KEY (campaign, number)
);
CREATE INDEX pictures_name ON pictures (name);

-- The size of each member's words and pictures, with 64 bytes more for each row.
CREATE TABLE quota (
    campaign BIGINT NOT NULL,
    member BIGINT NOT NULL,
    bytes BIGINT NOT NULL,
    PRIMARY KEY (campaign, member)
);
INSERT INTO quota (campaign, member, bytes)
SELECT campaign, member, SUM(octet_length(body) + 64) FROM words GROUP BY campaign, member;
