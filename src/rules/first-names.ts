import type { Race } from './ruleset.js';

// These are first names for generated family members. Seeded dice pick by index, so a released list must never change.

function splitNames(text: string): readonly string[] {
  return text.trim().split(/\s+/);
}

interface NameList {
  readonly women: readonly string[];
  readonly men: readonly string[];
}

const HUMAN: NameList = {
  women: splitNames(`
    Adela Agnes Aldith Alice Amice Audrey Avice Beatrix Blanche Cecily Clarice Dulcie Edith Ela Eleanor Emma Estrild
    Felice Gisela Gunnora Hawise Helena Hilda Ida Idony Isabel Joan Judith Juliana Katherine Lettice Lucy Mabel
    Margery Matilda Maud Millicent Muriel Nesta Olive Petra Richenda Rohese Rosamund Sabina Sarra Sybil Thora Ursula
    Winifred
  `),
  men: splitNames(`
    Alan Alard Anselm Arnold Baldwin Bartle Benet Bertram Brice Colin Conrad Denis Drogo Edmund Edwin Elias Ernald
    Eustace Fulk Gavin Geoffrey Gerard Gervase Gilbert Giles Godwin Guy Hamon Henry Herbert Hugh Ingram Ivo Jasper
    Lambert Martin Miles Nigel Odo Osbert Oswin Piers Ralph Ranulf Reyner Roger Simon Theobald Walter Warin
  `),
};

const ELF: NameList = {
  women: splitNames(`
    Aelira Ailinde Alathiel Anwyre Belanthe Calendre Celindra Corenthe Duvaine Eilandre Elariel Elowyn Emeriel
    Fenariel Filaure Gaelira Halandre Ialithe Irielle Isandre Kaelune Lathiel Lianthe Lysandre Nerithe Nuvaine Orivane
    Perianthe Quinathe Saelune Selandre Talivane Tirathe Ulariel Urivane Vaelira Valenthe Xarithe Yvarre Zyrenne
  `),
  men: splitNames(`
    Aerendel Althorin Amarel Arendil Ariveth Aurelis Beriath Brynael Caelith Caranel Cerivan Cirael Daelis Dariveth
    Delanir Eldrinel Enathir Erevael Esmerel Faelorn Farivel Finethir Galerin Gilaveth Helarion Ilvaren Imrathil
    Ithavel Jaelorin Keriath Laerith Lirael Lorivan Maelorin Merethil Miravel Morwenel Naelith Nariveth Nimarel
    Oriandel Paelorin Quelarin Raelith Rhianel Rilavan Sariveth Silvaren Sorathil Taelorin Therandel Verithil Virandel
    Wrenael Wyllarin Yaelorin Ysandel Zaelith Zeriath Zinarel
  `),
};

const DWARF: NameList = {
  women: splitNames(`
    Agda Aldrun Asgerd Bardra Bergdis Bothild Brokka Brunna Dagrun Dorna Dragna Dunhild Ebba Embla Falka Fjorna Frida
    Gardra Geirun Gretta Grimna Gudra Hagrun Hallbera Hedda Hildur Hrodna Hulda Ingrun Jarngerd Jorunn Karga Katla
    Korna Lofna Magna Mordis Norna Oddrun Orla Ragna Runa Sigrun Skalda Sunna Svala Thordis Thurla Tovra Ulla Valdis
    Vigdis Wulfa Yngra Yrsa
  `),
  men: splitNames(`
    Arngrim Baldrek Belgrom Borgar Brandur Dalgar Dolgrim Drumar Durgan Eldgrim Erngar Fargrim Folkar Gamli Gorm
    Grundar Gunnar Haldor Harbek Helgrim Hergar Holmar Isgar Jorgrim Kaldrek Kettil Kolgrim Kragar Lothgar Maldrek
    Morgrim Nurgan Olgar Ormgrim Rangrim Rodrek Snorri Solgar Steinar Thrand Torbek Ulfgrim Urgan Vargrim Volgar
  `),
};

/** Races without their own lists use these. */
const UNISEX_NAMES = splitNames(`
  Abbet Addle Alba Ash Badger Barley Basil Bexa Bimble Birch Bramble Briar Brock Bryony Burr Callo Cinder Clover Cob
  Cress Dabble Daisy Darra Dock Dunnock Eddy Elder Ember Fallow Fennel Fern Finch Flint Furze Garrow Gilly Gorse Grig
  Harl Hazel Heath Hob Holly Inka Ivy Jarro Jessa Jinks Juniper Kesh Kestrel Kip Lark Linnet Loam Mallow Marl Merle
  Midge Moss Nettle Nib Nock Oaken Orrin Osier Pell Perrin Pipit Poppy Quill Quince Reed Robin Rook Rowan Rue Sable
  Sedge Sloe Sorrel Sprig Tansy Tarn Teasel Thistle Tolly Umber Urchin Vetch Vole Weld Whin Wick Willow Wren Yarrow
  Yew Zell Zinna
`);

function nameListFor({ name }: Race): NameList | undefined {
  if (/\b(human|half-elf)$/i.test(name)) return HUMAN;
  if (/\b(elf|drow)$/i.test(name)) return ELF;
  return /\bdwarf$/i.test(name) ? DWARF : undefined;
}

/** Lists a race's first names. Sex is not recorded, so we guess it from `spouseOf` and list the other sex's names. */
export function firstNamesOf(race: Race, spouseOf: string = ''): readonly string[] {
  const list = nameListFor(race);
  if (!list) return UNISEX_NAMES;
  if (list.women.includes(spouseOf)) return list.men;
  return list.men.includes(spouseOf) ? list.women : [...list.women, ...list.men];
}
