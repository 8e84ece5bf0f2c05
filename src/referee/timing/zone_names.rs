//! What people call time zones, beside the names in the tz database.

use chrono_tz::Tz::{self, *};

/// Each zone with its abbreviations and the like. One for standard time holds all year, as people
/// write it. A name that several zones have is asked about.
#[rustfmt::skip]
pub const ABBREVIATIONS: &[(Tz, &str)] = &[
    (UTC, "z, coordinated universal"),
    (GMT, "greenwich mean"),
    (America__New_York, "est, edt, et, eastern, east coast"),
    (America__Chicago, "cst, cdt, ct, central"),
    (America__Denver, "mst, mdt, mt, mountain"),
    (America__Los_Angeles, "pst, pdt, pt, pacific, west coast"),
    (America__Anchorage, "akst, akdt"),
    (America__Halifax, "ast, adt, atlantic"),
    (America__Puerto_Rico, "ast"),
    (America__St_Johns, "nst, ndt"),
    (America__Sao_Paulo, "brt"),
    (America__Argentina__Buenos_Aires, "art"),
    (America__Manaus, "amt"),
    (Europe__London, "bst, british"),
    (Europe__Lisbon, "west, western european"),
    (CET, "cest, mez, mesz, central european, central europe"),
    (EET, "eest, eastern european, eastern europe"),
    (Europe__Moscow, "msk"),
    (Europe__Istanbul, "trt"),
    (Africa__Lagos, "wat, west africa"),
    (Africa__Maputo, "cat, central africa"),
    (Africa__Nairobi, "eat, east africa"),
    (Africa__Johannesburg, "sast"),
    (Asia__Kolkata, "ist, indian"),
    (Europe__Dublin, "ist, irish"),
    (Asia__Jerusalem, "ist, idt"),
    (Asia__Riyadh, "ast"),
    (Asia__Yerevan, "amt"),
    (Asia__Dubai, "gst, gulf"),
    (Asia__Karachi, "pkt"),
    (Asia__Kathmandu, "npt"),
    (Asia__Bangkok, "ict"),
    (Asia__Jakarta, "wib"),
    (Asia__Singapore, "sgt, sst"),
    (Pacific__Pago_Pago, "sst"),
    (Asia__Kuala_Lumpur, "myt"),
    (Asia__Manila, "pht, philippine"),
    (Asia__Hong_Kong, "hkt"),
    (Asia__Seoul, "kst, korean"),
    (Asia__Tokyo, "jst"),
    (Australia__Perth, "awst, australian western"),
    (Australia__Adelaide, "acst, acdt, australian central"),
    (Australia__Sydney, "aest, aedt, aet, australian eastern"),
    (Pacific__Auckland, "nzst, nzdt, nzt"),
];

/// Countries, and large cities that have no zone named after them.
#[rustfmt::skip]
pub const PLACES: &[(Tz, &str)] = &[
    (America__New_York, "us, usa, america, ny, nyc, new york city, boston, philadelphia, miami, \
        atlanta, dc, washington dc, washington, georgia, ohio"),
    (America__Chicago, "us, usa, america, dallas, houston, austin, minneapolis, new orleans, \
        st louis, kansas city, texas"),
    (America__Denver, "us, usa, america, salt lake city, colorado, utah"),
    (America__Los_Angeles, "us, usa, america, la, sf, san francisco, san diego, seattle, \
        las vegas, california, oregon, washington"),
    (America__Indiana__Indianapolis, "indiana"),
    (America__Toronto, "canada, ottawa, ontario, quebec"),
    (America__Winnipeg, "canada"),
    (America__Edmonton, "canada, calgary, alberta"),
    (America__Vancouver, "canada, british columbia, victoria"),
    (America__Halifax, "canada"),
    (America__Mexico_City, "mexico"),
    (America__Tijuana, "mexico"),
    (America__Sao_Paulo, "brazil, brasil, brasilia, rio, rio de janeiro"),
    (America__Argentina__Buenos_Aires, "argentina"),
    (America__Santiago, "chile"),
    (America__Bogota, "colombia"),
    (America__Lima, "peru"),
    (Europe__London, "uk, britain, great britain, united kingdom, england, scotland, wales, \
        manchester, edinburgh, glasgow, cardiff"),
    (Europe__Dublin, "ireland"),
    (Europe__Paris, "france, french"),
    (Europe__Berlin, "germany, german, munich, hamburg, frankfurt, cologne"),
    (Europe__Madrid, "spain, barcelona"),
    (Europe__Rome, "italy, milan"),
    (Europe__Amsterdam, "netherlands, holland"),
    (Europe__Brussels, "belgium"),
    (Europe__Zurich, "switzerland, geneva"),
    (Europe__Vienna, "austria"),
    (Europe__Prague, "czechia, czech republic"),
    (Europe__Budapest, "hungary"),
    (Europe__Warsaw, "krakow"),
    (Europe__Stockholm, "sweden"),
    (Europe__Oslo, "norway"),
    (Europe__Copenhagen, "denmark"),
    (Europe__Helsinki, "finland"),
    (Europe__Athens, "greece"),
    (Europe__Bucharest, "romania"),
    (Europe__Kyiv, "ukraine"),
    (Europe__Moscow, "russia, moskva, st petersburg, saint petersburg"),
    (Asia__Yekaterinburg, "russia"),
    (Asia__Novosibirsk, "russia"),
    (Asia__Vladivostok, "russia"),
    (Asia__Tbilisi, "georgia"),
    (Africa__Johannesburg, "south africa, cape town"),
    (Africa__Lagos, "nigeria"),
    (Africa__Nairobi, "kenya"),
    (Asia__Riyadh, "saudi arabia"),
    (Asia__Dubai, "uae, abu dhabi"),
    (Asia__Karachi, "pakistan"),
    (Asia__Kolkata, "india, delhi, new delhi, mumbai, bangalore, bengaluru, chennai"),
    (Asia__Bangkok, "thailand"),
    (Asia__Ho_Chi_Minh, "vietnam, hanoi, ho chi minh city"),
    (Asia__Kuala_Lumpur, "malaysia"),
    (Asia__Manila, "philippines"),
    (Asia__Shanghai, "china, beijing"),
    (Asia__Hong_Kong, "hong kong"),
    (Asia__Taipei, "taiwan"),
    (Asia__Seoul, "korea, south korea"),
    (Asia__Tokyo, "osaka, kyoto"),
    (Australia__Sydney, "australia, new south wales"),
    (Australia__Melbourne, "victoria"),
    (Australia__Brisbane, "australia"),
    (Australia__Adelaide, "australia, south australia"),
    (Australia__Perth, "australia, western australia"),
    (Pacific__Auckland, "new zealand, wellington"),
];

/// The last parts of names in the database that name no place by themselves.
pub const NO_PLACES: [&str; 6] = ["North", "South", "East", "General", "Center", "Continental"];

/// The database has a fixed zone only for each whole hour. These keep one odd offset all year.
pub const ODD_OFFSETS: [Tz; 8] = [
    Pacific__Marquesas,
    Asia__Tehran,
    Asia__Kabul,
    Asia__Kolkata,
    Asia__Kathmandu,
    Asia__Yangon,
    Australia__Eucla,
    Australia__Darwin,
];

/// These have an odd offset for only part of the year, so it is asked about.
pub const ODD_IN_A_SEASON: [Tz; 3] = [America__St_Johns, Australia__Adelaide, Pacific__Chatham];
