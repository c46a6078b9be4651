import unittest

from basics import UsageError
from intake.matching import Matcher
from intake.roster import Roster as RosterFile
from intake.submissions import Submission
from support import Scratch


class Roster(Scratch):
    def read(self, content, encoding="utf-8", **columns):
        file = self.folder("", {"roster.csv": content}) / "roster.csv"
        return RosterFile.read(file, columns, encoding).students

    def test_files_as_people_save_them(self):
        for text in [
            "name,id\nAna Díaz,007\nBo Li,8\n",
            "\ufeffName;Student ID\r\nAna Díaz;007\r\nBo Li;8\r\n;\r\n",
            "ID\tFull name\r007\tAna Díaz\r8\tBo Li",
            'Week 2\n\n name , id ,\n Ana\xa0Díaz , "007",\n\nBo  Li,8,\n',
            "sep=;\nFirst name;Surname;ID number\nAna;Díaz;007\nBo;Li;8\n",
            "Student,ID,SIS User ID\n    Points Possible,,\nAna Díaz,4711,007\nBo Li,52,8\n"
            '"Student, Test",9,\n',
        ]:
            with self.subTest(text):
                found = [(each.name, each.id) for each in self.read(text)]
                self.assertEqual(found, [("Ana Díaz", "007"), ("Bo Li", "8")])

    def test_ids_as_spreadsheets_write_them(self):
        for cell in ("4711", "4711.0", '"4711,00"', '"=""4711"""', "'4711", '"4,711"', "4 711"):
            (student,) = self.read(f"name,id\nAna,{cell}\n")
            self.assertEqual((student.id, student.lms_id), ("4711", "4711"), cell)

    def test_other_encodings_and_languages(self):
        text = (
            '"Last Name"\t"First Name"\t"Username"\t"Availability"\r\n"Díaz"\t"Ana"\t"ad"\t""\r\n'
        )
        for encoding in ("utf-16", "cp1252"):
            (student,) = self.read(text.encode(encoding), encoding)
            self.assertEqual((student.name, student.id, student.lms_id), ("Ana Díaz", "ad", "ad"))
        text = "ID,Vollständiger Name,Status\nTeilnehmer/in4711,Ana Díaz,\n"
        (student,) = self.read(text, participant="ID", name="Vollständiger Name")
        self.assertEqual((student.lms_id, student.platform), ("4711", "moodle"))
        with self.assertRaisesRegex(UsageError, 'no column headed "Gruppe"'):
            self.read("name,id\nAna,1\n", team="Gruppe")

    def test_only_an_export_has_a_platforms_numbers(self):
        for text, platform, lms_id in [
            ("Student,ID,Section\nAna,7,A\n", "", "7"),
            ("Name,ID,Username\nAna,7,ad\n", "", "7"),
            ("Student,ID,Section,Woche (5)\n Mögliche Punkte,,,8\nAna,7,A,\n", "canvas", "7"),
            ("Name,Username,Week [Total Pts: 8] |5\nAna,ad,\n", "blackboard", "ad"),
        ]:
            (student,) = self.read(text)
            self.assertEqual((student.platform, student.lms_id), (platform, lms_id))

    def test_a_moodle_groups_number_is_no_participants(self):
        named = self.read("Identifier,Full name\nParticipant 5,Ana Díaz\nParticipant 6,Bo Li\n")
        blind = self.read("Identifier,Grade\nParticipant 5,\nParticipant 6,\n")
        for students, name, platform, ids in [
            (named, "Ana Díaz", "moodle", ["5"]),
            (named, "Team Red", "moodle", []),
            (named, "Team Red", "", []),
            (named, "Bo Li", "moodle", []),
            (blind, "Participant", "moodle", ["5"]),
            (blind, "Team Red", "moodle", []),
        ]:
            sent = Submission(name, "", "5", False, {}, {}, [], platform)
            self.assertEqual([each.lms_id for each in Matcher(students).candidates(sent)], ids)

    def test_what_is_wrong_is_named(self):
        for content, cause in [
            ("name,id\nAna Díaz,1\n".encode("cp1252"), "CSV UTF-8"),
            ("name,id\nAna,1\n".encode("utf-16"), "CSV UTF-8"),
            ("Ana,1\n", "no line of headings"),
            ("name,id\n", "lists no student"),
            ("name,id\nAna,1\nBo,1\n", "line 3: the ID 1 is there twice"),
            ("name,id\nAna,\n", "line 2: Ana has no ID"),
            ("name,id\nDíaz, Ana,1\n", "line 2: there are more cells"),
            ("name,id\nAna,2.02601E+11\n", "rounded the ID"),
            ('id,name\n1,"Ana\n2,Bo\n', "quote"),
            ("name,id,id\nAna,1,2\n", "two columns"),
            ("x" * (9 << 20), "larger than 8 MiB"),
        ]:
            with self.subTest(cause), self.assertRaisesRegex(UsageError, cause):
                self.read(content)

    def test_matching(self):
        students = self.read(
            "Student,ID,SIS User ID,Email\n"
            '"Díaz Ruiz, Ana",11,s1001,ana@example.org\n'
            "Bo Li,12,s1002,\nBo Li,13,s1003,\nCy Young,14,s1004,\n"
            "Søren Łukasz,15,00100,\n"
        )
        for name, lms_id, ids in [
            ("diazruizana", "11", ["s1001"]),
            ("Ana Diaz Ruiz", "", ["s1001"]),
            ("ana", "", ["s1001"]),
            ("hw2_S1004_final", "", ["s1004"]),
            ("young-cy week 2", "", ["s1004"]),
            ("libo", "13", ["s1003"]),
            ("Bo Li", "", ["s1002", "s1003"]),
            ("Cy Young", "11", ["s1004"]),
            ("Soren Lukasz", "", ["00100"]),
            ("100", "", ["00100"]),
            ("diaz_ana_hw1", "", ["s1001"]),
            ("Di Stranger", "", []),
        ]:
            with self.subTest(name):
                found = Matcher(students).candidates(
                    Submission(name, "", lms_id, False, {}, {}, [])
                )
                self.assertEqual([each.id for each in found], ids)


unittest.main()
